package tagjoin.join.match;

import java.io.IOException;
import java.util.BitSet;
import tagjoin.core.row.BlockSink;

/**
 * Joins some left rows with the whole right table. It cannot know which right rows are unmatched,
 * since other tasks see other left rows, so it only says which ones it has met.
 */
public interface MapSideJoin {
  BlockSink left();

  long leftRows();

  /** The right rows that found a partner here, numbered in the order in which they were read. */
  BitSet finish() throws IOException;
}
