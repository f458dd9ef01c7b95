package tagjoin.plan;

import java.util.List;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.spec.Cardinality;
import tagjoin.spec.JoinSpec;

/**
 * The limit on the output rows of one key. The join and validation both apply it, so that a
 * placeholder key such as "N/A" on both sides cannot fill the disk.
 */
public final class FanOutLimit {
  /** A key with at most this many right rows is never over the limit. */
  public static final int RIGHT_ROWS = 1_000;

  private static final long OUTPUT_ROWS = 10_000_000;

  private FanOutLimit() {}

  public static boolean appliesTo(JoinSpec join) {
    return join.type().writesPairs() && join.checks().cardinality() != Cardinality.MANY_TO_MANY;
  }

  public static boolean is(long leftRows, long rightRows) {
    return rightRows > RIGHT_ROWS && leftRows > 1 && leftRows > OUTPUT_ROWS / rightRows;
  }

  /**
   * Whether one of the {@code tasks} that divide a key's rows is over its fraction of the limit.
   * Tasks that all stay within their fractions cannot exceed the limit together.
   */
  public static boolean isOverShare(long leftRows, long rightRows, int tasks) {
    return leftRows > OUTPUT_ROWS / tasks / rightRows;
  }

  public static Message explain(
      JoinStep step,
      List<String> key,
      long leftRows,
      long rightRows,
      FileLine left,
      FileLine right) {
    return Message.of(
        "%s: Key %s has at least %,d rows in %s (one is at %s) and %,d in %s (one is at %s), so it"
            + " alone would yield over %,d rows. If that key is a placeholder for a missing value,"
            + " list it under 'nulls'. If every pair is wanted, %s.",
        step.spec().place(),
        Message.key(key),
        leftRows,
        step.left().name(),
        left,
        rightRows,
        step.right().name(),
        right,
        OUTPUT_ROWS,
        SettingChange.ofJoin("checks.cardinality", Cardinality.MANY_TO_MANY).after("set"));
  }
}
