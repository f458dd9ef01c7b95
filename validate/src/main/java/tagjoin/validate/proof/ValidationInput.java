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

  /** In the shuffle, tallies come before the rows that they explain. */
  public static int tag(Kind kind, Side side) {
    return kind == Kind.INPUT
        ? tallyTag(side)
        : kind == Kind.FILTERED ? filteredTag(side) : rowTag(side);
  }

  public static int filteredTag(Side side) {
    return 2 + tallyTag(side);
  }

  public static int rowTag(Side side) {
    return 4 + tallyTag(side);
  }

  public static boolean isFiltered(int tag) {
    return tag == filteredTag(sideOf(tag));
  }

  public static int tallyTag(Side side) {
    return side == Side.LEFT ? 1 : 0;
  }

  public static boolean isTally(int tag) {
    return tag < rowTag(Side.RIGHT);
  }

  public static Side sideOf(int tag) {
    return tag % 2 == 1 ? Side.LEFT : Side.RIGHT;
  }
}
