package tagjoin.plan;

import java.util.List;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.spec.Cardinality;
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
  public static Message explain(JoinStep step, Side side, Message found, List<Side> repeating) {
    return Message.of(
        "%s: To be compared, '%s' must have one row per key, but %s. None is paired by chance. Add"
            + " a column to the key.%s",
        step.spec().place(),
        step.input(side).name(),
        found,
        repeating.contains(Side.RIGHT)
            ? ""
            : Message.of(" To compare each with its partner, %s.", manyToOne()));
  }

  public static Message manyToOne() {
    return SettingChange.ofJoin("checks.cardinality", Cardinality.MANY_TO_ONE).after("set");
  }
}
