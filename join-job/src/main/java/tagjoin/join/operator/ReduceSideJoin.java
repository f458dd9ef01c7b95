package tagjoin.join.operator;

import java.io.IOException;
import tagjoin.data.row.BlockSink;

/**
 * Joins the groups that one reducer gets. Each brings all its right rows, and then its left rows.
 */
public interface ReduceSideJoin {
  /**
   * Returns the sink for right rows. Only an algorithm that {@link JoinAlgorithm#readsFilteredRows}
   * gets {@code filtered} ones.
   */
  BlockSink right(boolean filtered);

  BlockSink left();

  void endGroup() throws IOException;

  long rowsIn();

  /** The rows that had to wait on disk. */
  long spilledRows();
}
