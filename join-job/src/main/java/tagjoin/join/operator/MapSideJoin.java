package tagjoin.join.operator;

import java.io.IOException;
import java.util.BitSet;
import tagjoin.data.row.BlockSink;

/**
 * Joins some left rows with the whole right table. It cannot know which right rows are unmatched,
 * since other tasks see other left rows, so it only says which ones it has matched. A left row that
 * it keeps past the end of its block must go through {@link Emitter#whole}.
 */
public interface MapSideJoin {
  BlockSink left();

  long leftRows();

  /**
   * The right rows that are known to have a partner, numbered in the order in which they were read.
   */
  BitSet finish() throws IOException;
}
