package tagjoin.join.asof;

import java.io.IOException;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tagjoin.common.message.Phrases;
import tagjoin.formats.block.BlockFiles;
import tagjoin.join.equi.RightTable;
import tagjoin.join.operator.JoinAlgorithm;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.JoinSinks;
import tagjoin.join.operator.MapSideJoin;
import tagjoin.join.operator.ReduceSideJoin;
import tagjoin.join.operator.TaskContext;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.runtime.local.SharedTables;
import tagjoin.spec.JoinSpec;

/** The as-of join: a search among each key's versions, or a sweep over them in order of time. */
public record AsOfAlgorithm(JoinSpec join, AsOfPlan plan) implements JoinAlgorithm {
  /** A search for a version takes several steps, and in a larger table each misses the cache. */
  private static final long CACHED_BYTES = 32 << 20;

  @Override
  public ReduceSideJoin reduceSide(JoinSettings settings, JoinSinks sinks, TaskContext task) {
    return new IntervalGroupJoin(settings, plan, sinks, task);
  }

  @Override
  public MapSideJoin mapSide(
      JoinSettings settings,
      JoinSinks sinks,
      TaskContext task,
      BlockFiles files,
      SharedTables.Table shared)
      throws IOException {
    IntervalTable table =
        shared.get(IntervalTable.class, () -> IntervalTable.whole(settings, plan, files, task));
    return new IntervalProbe(settings, plan, table, UnaryOperator.identity(), sinks);
  }

  @Override
  public long memoryFor(long rightRows, long rightBytes) {
    return RightTable.bytesFor(rightRows, rightBytes) + rightRows * IntervalTable.BYTES_PER_ROW;
  }

  @Override
  public Optional<String> reasonToShuffle(long memory) {
    if (IntervalSweep.needsOnlyExistence(join)) {
      return Optional.of("sorting avoids visiting every overlapping row");
    }
    return memory > CACHED_BYTES
        ? Optional.of(
            join.table()
                + " takes "
                + Phrases.size(memory)
                + " in memory, and is searched more quickly in buckets")
        : Optional.empty();
  }

  /** Without a column of ends, a version that was filtered still ends the one before it. */
  @Override
  public boolean readsFilteredRows() {
    return plan.right().endsAtNextStart();
  }
}
