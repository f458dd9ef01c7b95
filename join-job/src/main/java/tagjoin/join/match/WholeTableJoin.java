package tagjoin.join.match;

import java.io.IOException;
import java.util.BitSet;
import java.util.function.UnaryOperator;
import tagjoin.core.job.Side;
import tagjoin.core.key.KeyReader;
import tagjoin.core.key.KeyTable;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.BlockSink;
import tagjoin.core.row.Projection;

/**
 * Joins some left rows with the whole right table. It cannot know which right rows are unmatched,
 * since other tasks see other left rows, so it only says which ones it has met.
 */
public final class WholeTableJoin {
  private final JoinStep step;
  private final Emitter emitter;
  private final RightTable table = new RightTable(UnaryOperator.identity());
  private final Prober prober;
  private final int[] entryOfRow;
  private int rightRows;
  private long leftRows;

  public WholeTableJoin(Task task, JoinSettings settings, Emitter emitter) {
    this.step = settings.step();
    this.emitter = emitter;
    this.prober = new Prober(step, settings.origins(), table, emitter, task.scratch());
    this.entryOfRow = new int[Math.toIntExact(settings.rightRows())];
    table.expect(
        entryOfRow.length, settings.rightFiles().stream().mapToLong(SideFile::bytes).sum());
  }

  /** Only the columns that the result takes are kept, since unmatched rows are read again later. */
  public BlockSink right() {
    Projection share = step.share(Side.RIGHT);
    return table.withKeys(
        step.right(),
        (row, status, key, hash) ->
            entryOfRow[rightRows++] =
                status == KeyReader.Status.PRESENT
                    ? table.add(key, hash, share.of(row))
                    : KeyTable.ABSENT);
  }

  public BlockSink left() {
    return table.withKeys(
        step.left(),
        (row, status, key, hash) -> {
          leftRows++;
          if (status != KeyReader.Status.PRESENT || !prober.probe(key, hash, row, true)) {
            emitter.unmatched(Side.LEFT, row);
          }
        });
  }

  public long leftRows() {
    return leftRows;
  }

  /** The right rows that found a partner here, numbered in the order in which they were added. */
  public BitSet finish() throws IOException {
    prober.endPass();
    BitSet met = new BitSet(rightRows);
    for (int row = 0; row < rightRows; row++) {
      if (entryOfRow[row] != KeyTable.ABSENT && table.wasMet(entryOfRow[row])) {
        met.set(row);
      }
    }
    return met;
  }
}
