package tagjoin.join.equi;

import java.io.IOException;
import java.util.BitSet;
import tagjoin.data.row.BlockSink;
import tagjoin.join.operator.Emitter;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.JoinSinks;
import tagjoin.join.operator.MapSideJoin;
import tagjoin.join.operator.TaskContext;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;

/** One task's broadcast hash join: it looks up each left row in the {@link BroadcastTable}. */
final class BroadcastJoin implements MapSideJoin {
  private final JoinStep step;
  private final Emitter emitter;
  private final BroadcastTable right;
  private final Prober prober;
  private long leftRows;

  public BroadcastJoin(
      JoinSettings settings, BroadcastTable right, JoinSinks sinks, TaskContext task) {
    this.step = settings.step();
    this.emitter = new Emitter(step, sinks);
    this.right = right;
    this.prober = new Prober(settings, right.table(), emitter, task);
  }

  @Override
  public BlockSink left() {
    return right
        .table()
        .finding(
            step.left(),
            (row, status, key, entry) -> {
              leftRows++;
              if (!prober.probe(key, entry, row, true)) {
                emitter.unmatched(Side.LEFT, row);
              }
            });
  }

  @Override
  public long leftRows() {
    return leftRows;
  }

  @Override
  public BitSet finish() throws IOException {
    prober.release();
    return right.matchedRows();
  }
}
