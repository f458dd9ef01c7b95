package tagjoin.join.operator;

import java.io.IOException;
import java.util.Optional;
import tagjoin.formats.block.BlockFiles;
import tagjoin.runtime.local.SharedTables;

/** How one {@link JoinKind} is joined. The strategies know a kind only through this. */
public interface JoinAlgorithm {

  /** Creates a reducer's join, for {@code repartition} and {@code bucketed}. */
  ReduceSideJoin reduceSide(JoinSettings settings, JoinSinks sinks, TaskContext task);

  /** Creates a task's join, for {@code broadcast}. */
  MapSideJoin mapSide(
      JoinSettings settings,
      JoinSinks sinks,
      TaskContext task,
      BlockFiles files,
      SharedTables.Table shared)
      throws IOException;

  /** About how much heap a right side of this size takes. */
  long memoryFor(long rightRows, long rightBytes);

  /**
   * Why {@code auto} should shuffle although the right side fits in {@code memory}, if it should.
   */
  default Optional<String> reasonToShuffle(long memory) {
    return Optional.empty();
  }

  /** Whether the right rows that {@code where} took out still bear on the result. */
  default boolean readsFilteredRows() {
    return false;
  }
}
