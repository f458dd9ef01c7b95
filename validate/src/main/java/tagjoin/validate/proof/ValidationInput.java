package tagjoin.validate.proof;

import tagjoin.runtime.task.RowFile;
import tagjoin.runtime.task.RowFileItem;
import tagjoin.spec.Side;

/**
 * A file that validation reads.
 *
 * @param join the position of its join among those that were fused
 * @param side the side of the rows; not used for the output and the pairs
 * @param table for rejected rows, their table, which may be on neither side
 */
public record ValidationInput(int join, Kind kind, Side side, RowFile rows, String table)
    implements RowFileItem {
  /** The shuffle tag of the keys that {@code UnchangedRows} sends. */
  public static final int UNCHANGED_TAG = 6;

  /** What the file holds. */
  public enum Kind {
    INPUT,
    FILTERED,
    OUTPUT,
    SET_ASIDE,
    PAIRS,
    REJECTED,
    /** See {@link JoinProof.Decided}. They take the place of the aggregates. */
    NOTES
  }

  public ValidationInput(int join, Kind kind, Side side, RowFile rows) {
    this(join, kind, side, rows, "");
  }

  /**
   * Returns the shuffle tag for a side's entries. Tags sort a bucket's aggregates (0 and 1) and
   * filtered keys (2 and 3) before the set-aside rows that they explain (4 and 5).
   */
  public static int tag(Kind kind, Side side) {
    return (kind == Kind.INPUT || kind == Kind.NOTES ? 0 : kind == Kind.FILTERED ? 2 : 4)
        + (side == Side.LEFT ? 1 : 0);
  }

  public static boolean isFiltered(int tag) {
    return tag == tag(Kind.FILTERED, sideOf(tag));
  }

  public static boolean isAggregate(int tag) {
    return tag < tag(Kind.SET_ASIDE, Side.RIGHT);
  }

  public static Side sideOf(int tag) {
    return tag % 2 == 1 ? Side.LEFT : Side.RIGHT;
  }
}
