package tagjoin.validate.proof.compare;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.CellNormalizer;
import tagjoin.plan.compare.ComparedColumn;
import tagjoin.plan.compare.PairComparator;
import tagjoin.plan.compare.PairStatus;
import tagjoin.plan.result.StoredPair;
import tagjoin.runtime.task.Task;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.diagnose.CellReasons;
import tagjoin.validate.findings.ColumnFindings;
import tagjoin.validate.findings.CompareFindings;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.KeyAggregate;
import tagjoin.validate.proof.SideProjectionHasher;
import tagjoin.validate.proof.ValidateSettings;
import tagjoin.validate.receipts.ReceiptWriter;

/**
 * Compares again each {@link StoredPair} that the join set aside, and writes its differing cells to
 * {@code _different}.
 */
public final class PairAudit implements RowSink, Closeable {
  private final List<ComparedColumn> columns;
  private final CompareFindings findings;
  private final RowSum predicted;
  private final StatusFactors statuses;
  private final boolean skipsSame;
  private final PairComparator comparator;
  private final CellReasons reasons = new CellReasons();
  private final PairSide left;
  private final PairSide right;
  private final Projection key;
  private final ReceiptWriter file;
  private final Bytes line = new Bytes();
  private final Row view = new Row();

  /** One side of the current pair. */
  private static final class PairSide {
    private final Side side;
    private final SideProjectionHasher hasher;
    private final CellNormalizer normalizer;
    private final Row row = new Row();
    private final KeyAggregate aggregate = new KeyAggregate();

    PairSide(ValidateSettings settings, Side side, Configuration conf) {
      this.side = side;
      this.hasher = SideProjectionHasher.of(settings.step(), side, settings.traits(), conf);
      this.normalizer = settings.step().cellNormalizer(side);
    }

    void read(Row pair) {
      hasher.toAggregate(row, hasher.ofProjection(StoredPair.row(pair, side, row)), aggregate);
      PairSum.weighCells(aggregate, normalizer.normalize(normalizer.cellsOf(row)));
    }

    Row cell(ComparedColumn column, Row view) {
      return row.field(Fields.skip(row.bytes(), row.start(), column.part(side).column()), view);
    }
  }

  public PairAudit(ValidateSettings settings, Findings findings, Task task) {
    JoinStep step = settings.step();
    this.columns = step.compared();
    this.findings = findings.compared();
    this.predicted = findings.predicted();
    this.statuses = new StatusFactors(step);
    this.skipsSame = step.skipsSame();
    this.comparator = step.pairComparator(this::recordCell);
    this.left = new PairSide(settings, Side.LEFT, task.conf());
    this.right = new PairSide(settings, Side.RIGHT, task.conf());
    this.key = new Projection(step.keyColumns(Side.LEFT), step.left().width());
    this.file = ReceiptWriter.different(step, settings.origins(), task.files(), task.number());
  }

  @Override
  public void accept(Row pair) throws IOException {
    left.read(pair);
    right.read(pair);
    PairStatus status = comparator.compare(left.row, right.row);
    findings.addPair(status, PairSum.of(left.aggregate, right.aggregate));
    long product = Checksum.multiply(left.aggregate.sum(), right.aggregate.sum());
    // Prediction assumed that this pair is the same, so correct it for the pair's true status.
    predicted.add(
        skipsSame ? 1 : 0,
        Checksum.multiply(
            product,
            Checksum.subtract(statuses.of(status), skipsSame ? 0 : statuses.of(PairStatus.SAME))));
  }

  private void recordCell(int position, boolean tolerated, Row leftForm, Row rightForm)
      throws IOException {
    ComparedColumn column = columns.get(position);
    ColumnFindings found = findings.column(position);
    if (column.isNumber()) {
      ColumnFindings.Cells cells =
          tolerated ? ColumnFindings.Cells.TOLERATED : ColumnFindings.Cells.DIFFERENT;
      for (Side side : Side.BOTH) {
        found.sum(side, cells).add(comparator.number(side, position));
      }
    }
    if (tolerated) {
      found.addTolerated();
    } else {
      CellReasons.Why why = reasons.between(column, leftForm, rightForm);
      found.addDifferent(why);
      write(column, why.reason());
    }
  }

  private void write(ComparedColumn column, String reason) throws IOException {
    line.clear();
    key.of(left.row).copyTo(line);
    Fields.add(line, column.name());
    left.cell(column, view).copyTo(line);
    right.cell(column, view).copyTo(line);
    file.addPlace(left.row.origin(), line);
    file.addPlace(right.row.origin(), line);
    Fields.add(line, reason);
    file.addLine(view.view(line, 0));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
