package tagjoin.validate.job;

import org.apache.hadoop.fs.Path;
import tagjoin.core.job.Side;
import tagjoin.core.mapreduce.Item;

/**
 * A file that validation reads.
 *
 * @param side the side of the rows; for the output it is not used
 */
public record ValidationInput(Kind kind, Side side, Path file, long bytes) implements Item {
  /** What the file holds. */
  public enum Kind {
    INPUT,
    OUTPUT,
    SET_ASIDE,
    REJECTED
  }

  /** In the shuffle, tallies come before the rows that they explain. */
  int tag() {
    return (kind == Kind.INPUT ? 0 : 2) + tallyTag(side);
  }

  static int tallyTag(Side side) {
    return side == Side.LEFT ? 1 : 0;
  }

  static boolean isTally(int tag) {
    return tag < 2;
  }

  static Side sideOf(int tag) {
    return tag % 2 == 1 ? Side.LEFT : Side.RIGHT;
  }
}
