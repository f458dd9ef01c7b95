package tagjoin.validate.proof.compare;

import java.io.IOException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.CellNormalizer;
import tagjoin.runtime.shuffle.BucketWriter;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.findings.ColumnFindings;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.ValidateSettings;

/**
 * The map side of the {@link ShortProof}. It passes rows with {@link SuspectKeys} on to be counted
 * by key, and adds all others to one checksum of their keys and compared cells.
 *
 * <p>If both sides give the same checksum, and the left's keys are {@link DistinctKeys distinct},
 * then those rows pair off one to one and are all the same. So only the left's keys are shuffled,
 * with no aggregate.
 */
public final class UnchangedRows implements BlockSink {
  private final KeyReader keys;
  private final SuspectKeys suspects;
  private final UnaryOperator<Row> cells;
  private final RowSum sum;
  private final @Nullable BucketWriter distinct;
  private final int buckets;
  private final BlockSink counter;
  private final Bytes others = new Bytes();
  private final Row row = new Row();

  /** {@code keyBuckets} takes the left's keys. */
  public UnchangedRows(
      ValidateSettings settings,
      Side side,
      SuspectKeys suspects,
      BucketWriter keyBuckets,
      Findings findings,
      BlockSink counter) {
    this.keys = settings.step().input(side).keyReader();
    this.suspects = suspects;
    this.cells = cellsOf(settings, side, findings);
    this.sum = findings.unchanged().rows(side);
    this.distinct = side == Side.LEFT ? keyBuckets : null;
    this.buckets = settings.buckets();
    this.counter = counter;
  }

  /**
   * Gives a row's compared cells in a form that is equal for cells that are the same. Both sides
   * have the same numbers if the proof holds, so only the left's are summed.
   */
  private static UnaryOperator<Row> cellsOf(
      ValidateSettings settings, Side side, Findings findings) {
    JoinStep step = settings.step();
    boolean asStored =
        settings.traits().binary()
            && !settings.traits().ownSpellings()
            && step.compared().stream()
                .allMatch(
                    column -> column.hasOneSpelling(step.left().columns(), step.right().columns()));
    if (side == Side.LEFT) {
      ComparedCells summed =
          new ComparedCells(step, side, ColumnFindings.Cells.UNCHANGED, findings.compared());
      return asStored ? summed::addAsStored : summed::add;
    }
    CellNormalizer own = step.cellNormalizer(side);
    return asStored ? own::cellsOf : row -> own.normalize(own.cellsOf(row));
  }

  @Override
  public void accept(Bytes block) throws IOException {
    for (int at = 0; at < block.length(); at = row.end()) {
      add(Block.read(block.array(), at, row));
    }
    counter.accept(others);
    others.release();
  }

  private void add(Row own) throws IOException {
    if (keys.read(own) != KeyReader.Status.PRESENT || suspects.includes(keys.key())) {
      Block.add(others, own);
      return;
    }
    long key = keys.key().hash();
    sum.add(1, Checksum.placed(cells.apply(own).hash(), key));
    if (distinct != null) {
      distinct.add(ByteHash.bucket(key, buckets), keys.key());
    }
  }
}
