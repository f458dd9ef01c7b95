package tagjoin.pipeline.receipts;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.formats.receipt.Receipts;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.ComparedColumn;
import tagjoin.spec.Side;

/**
 * What {@code diff} prints, drawn from the receipts of its join: a line for each removed row, each
 * added row and each changed cell. Without a key, a line has the row's compared columns.
 */
public final class Changes implements Listing {
  /** Of the {@link Receipts#CELL_COLUMNS}, those that are printed. */
  private static final List<String> CELL = List.of("_column", "_old", "_new");

  private final JoinStep step;
  private final ReceiptTable removed;
  private final ReceiptTable added;
  private final ReceiptTable changed;

  public Changes(JoinStep step, LastRun run) throws IOException {
    this.step = step;
    this.removed = run.unmatched(null, Side.LEFT);
    this.added = run.unmatched(null, Side.RIGHT);
    this.changed = run.different(null);
  }

  @Override
  public List<String> header() {
    List<String> printed =
        hasAKey()
            ? Stream.concat(step.keyNames().stream(), CELL.stream()).toList()
            : step.compared().stream().map(ComparedColumn::name).toList();
    return ReceiptTable.distinct(Stream.concat(Stream.of("_change"), printed.stream()).toList());
  }

  @Override
  public long rows() {
    return removed.rows() + added.rows() + changed.rows();
  }

  @Override
  public void read(RowSink sink) throws IOException {
    read("removed", removed, printedOf(Side.LEFT), sink);
    read("added", added, printedOf(Side.RIGHT), sink);
    read("changed", changed, IntStream.range(0, step.keyNames().size() + CELL.size()), sink);
  }

  private boolean hasAKey() {
    return !step.left().key().isEmpty();
  }

  private IntStream printedOf(Side side) {
    if (!hasAKey()) {
      return step.compared().stream()
          .mapToInt(column -> Receipts.LEADING_COLUMNS.size() + column.part(side).column());
    }
    return IntStream.concat(
        Arrays.stream(step.keyColumns(side))
            .map(column -> Receipts.LEADING_COLUMNS.size() + column),
        CELL.stream().mapToInt(name -> Projection.NULL));
  }

  private static void read(String change, ReceiptTable receipts, IntStream columns, RowSink sink)
      throws IOException {
    Projection printed = new Projection(columns.toArray(), receipts.header().size());
    Bytes line = new Bytes();
    Row view = new Row();
    receipts.read(
        row -> {
          line.clear();
          Fields.add(line, change);
          printed.of(row).copyTo(line);
          sink.accept(view.view(line, 0));
        });
  }
}
