package tagjoin.join.match;

import java.io.IOException;
import java.util.BitSet;
import java.util.stream.IntStream;
import tagjoin.core.job.Side;
import tagjoin.core.key.KeyReader;
import tagjoin.core.key.KeyTable;
import tagjoin.core.mapreduce.Task;
import tagjoin.core.row.Row;

/**
 * Joins some left rows with the whole right table. It cannot know which right rows are unmatched,
 * since other tasks see other left rows, so it only says which ones it has met.
 */
public final class WholeTableJoin {
  private final Emitter emitter;
  private final KeyReader leftKeys;
  private final KeyReader rightKeys;
  private final RightTable table = new RightTable();
  private final Prober prober;
  private final IntStream.Builder entryOfRow = IntStream.builder();

  public WholeTableJoin(Task task, JoinSettings settings, Emitter emitter) {
    this.emitter = emitter;
    this.leftKeys = settings.step().left().keyReader();
    this.rightKeys = settings.step().right().keyReader();
    this.prober = new Prober(settings.step(), settings.origins(), table, emitter, task.scratch());
  }

  public void addRight(Row right) {
    entryOfRow.add(
        rightKeys.read(right) == KeyReader.Status.PRESENT
            ? table.add(rightKeys.key(), right)
            : KeyTable.ABSENT);
  }

  public void addLeft(Row left) throws IOException {
    if (leftKeys.read(left) != KeyReader.Status.PRESENT
        || !prober.probe(leftKeys.key(), left, true)) {
      emitter.unmatched(Side.LEFT, left);
    }
  }

  /** The right rows that found a partner here, numbered in the order in which they were added. */
  public BitSet finish() throws IOException {
    prober.endPass();
    int[] entries = entryOfRow.build().toArray();
    BitSet met = new BitSet(entries.length);
    for (int row = 0; row < entries.length; row++) {
      if (entries[row] != KeyTable.ABSENT && table.wasMet(entries[row])) {
        met.set(row);
      }
    }
    return met;
  }
}
