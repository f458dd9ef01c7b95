package tagjoin.validate.proof;

import org.apache.hadoop.fs.Path;
import tagjoin.runtime.task.InputItem;
import tagjoin.spec.Side;

/**
 * A file that validation reads.
 *
 * @param join its place in the pass
 * @param side the side of the rows; for the output and the pairs it is not used
 */
public record ValidationInput(int join, Kind kind, Side side, Path file, long bytes)
    implements InputItem {
  /** For the keys of the {@code QuietRows}. */
  public static final int QUIET_TAG = 6;

  /** What the file holds. */
  public enum Kind {
    INPUT,
    FILTERED,
    OUTPUT,
    SET_ASIDE,
    PAIRS,
    REJECTED
  }

  /**
   * Returns the shuffle tag for a side's entries. Tags sort a bucket's aggregates (0 and 1) and
   * filtered keys (2 and 3) before the set-aside rows that they explain (4 and 5).
   */
  public static int tag(Kind kind, Side side) {
    return (kind == Kind.INPUT ? 0 : kind == Kind.FILTERED ? 2 : 4) + (side == Side.LEFT ? 1 : 0);
  }

  public static boolean isFiltered(int tag) {
    return tag == tag(Kind.FILTERED, sideOf(tag));
  }

  public static boolean isTally(int tag) {
    return tag < tag(Kind.SET_ASIDE, Side.RIGHT);
  }

  public static Side sideOf(int tag) {
    return tag % 2 == 1 ? Side.LEFT : Side.RIGHT;
  }
}
