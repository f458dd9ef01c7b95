package tagjoin.join.match;

import java.io.IOException;
import java.util.BitSet;
import tagjoin.core.job.Side;
import tagjoin.core.key.KeyReader;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.BlockSink;

/**
 * Joins some left rows with the whole right table. It cannot know which right rows are unmatched,
 * since other tasks see other left rows, so it only says which ones it has met.
 */
public final class BroadcastJoin {
  private final JoinStep step;
  private final Emitter emitter;
  private final BroadcastTable right;
  private final Prober prober;
  private long leftRows;

  public BroadcastJoin(
      JoinSettings settings, BroadcastTable right, JoinSinks sinks, Surroundings task) {
    this.step = settings.step();
    this.emitter = new Emitter(step, sinks);
    this.right = right;
    this.prober = new Prober(settings, right.table(), emitter, task);
  }

  public BlockSink left() {
    return right
        .table()
        .withKeys(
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

  /** The right rows that found a partner here. */
  public BitSet finish() throws IOException {
    prober.release();
    return right.rowsWhere(prober::hasMet);
  }
}
