package tagjoin.join.equi;

import java.io.IOException;
import tagjoin.formats.block.BlockFiles;
import tagjoin.join.operator.JoinAlgorithm;
import tagjoin.join.operator.JoinSettings;
import tagjoin.join.operator.JoinSinks;
import tagjoin.join.operator.MapSideJoin;
import tagjoin.join.operator.ReduceSideJoin;
import tagjoin.join.operator.TaskContext;
import tagjoin.runtime.local.SharedTables;

/** The hash join: right rows go into a {@link RightTable}, and each left row looks up its key. */
public record EquiAlgorithm() implements JoinAlgorithm {
  @Override
  public ReduceSideJoin reduceSide(JoinSettings settings, JoinSinks sinks, TaskContext task) {
    return new GroupJoin(settings, sinks, task);
  }

  @Override
  public MapSideJoin mapSide(
      JoinSettings settings,
      JoinSinks sinks,
      TaskContext task,
      BlockFiles files,
      SharedTables.Table shared)
      throws IOException {
    BroadcastTable right =
        shared.get(BroadcastTable.class, () -> new BroadcastTable(settings, files));
    return new BroadcastJoin(settings, right, sinks, task);
  }

  @Override
  public long memoryFor(long rightRows, long rightBytes) {
    return RightTable.bytesFor(rightRows, rightBytes);
  }
}
