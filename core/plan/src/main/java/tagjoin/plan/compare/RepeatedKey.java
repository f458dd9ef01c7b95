package tagjoin.plan.compare;

import java.util.List;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.spec.Cardinality;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.Side;

/** Words the error for a key that has several rows in a join with {@code compare}. */
public final class RepeatedKey {
  /**
   * With more right rows than this, the join stops at once: a wrong key would make billions of
   * pairs. Fewer are left to validation, which counts every such key.
   */
  public static final int RIGHT_ROWS = 10;

  private RepeatedKey() {}

  /**
   * Explains the error. {@code found} says which key repeats and where, and {@code repeating} lists
   * the sides that may have such keys.
   */
  public static Message explain(JoinSpec join, String table, Message found, List<Side> repeating) {
    return Message.of(
        "%s: To be compared, '%s' must have one row per key, but %s. Add a column to the key that"
            + " tells those rows apart.%s",
        join.place(),
        table,
        found,
        repeating.contains(Side.RIGHT)
            ? ""
            : Message.of(" To compare each of them with the same right row, %s.", manyToOne()));
  }

  /**
   * Explains the error under {@code as_of}, where one row of {@code table} matches both of {@code
   * leftRows}.
   */
  public static Message explainSharedVersion(JoinSpec join, String table, Message leftRows) {
    return Message.of(
        "%s: 'compare' is one-to-one, but one row of '%s' matches %s. To compare each of them with"
            + " that row, %s.",
        join.place(), table, leftRows, manyToOne());
  }

  private static Message manyToOne() {
    return SettingChange.ofJoin("checks.cardinality", Cardinality.MANY_TO_ONE).after("set");
  }
}
