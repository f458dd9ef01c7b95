package tagjoin.core.plan;

import java.util.List;
import tagjoin.core.job.Cardinality;
import tagjoin.core.job.Side;
import tagjoin.core.message.Change;
import tagjoin.core.message.Message;
import tagjoin.core.message.Words;

/** Why a join with {@code compare} refuses a key that has several rows, and what would mend it. */
public final class RepeatedKey {
  /**
   * With more right rows than this, the join stops at once: a wrong key would make billions of
   * pairs. Fewer are left to validation, which counts every such key.
   */
  public static final int RIGHT_ROWS = 10;

  private RepeatedKey() {}

  /**
   * {@code found} says which key, and where. {@code repeating} are the sides that may have such
   * keys.
   */
  public static Message explain(JoinStep step, Side side, Message found, List<Side> repeating) {
    List<String> tables =
        repeating.stream()
            .map(step::input)
            .filter(JoinInput::isATableAsRead)
            .map(JoinInput::name)
            .toList();
    Change unique = Change.ofTable("unique", "rows");
    Message copies =
        Message.of(
                "give %s %s",
                Words.some(tables.stream().map(table -> "'" + table + "'").toList()),
                unique.alone())
            .orForCommand(
                Message.of(
                    "add %s to the command",
                    Message.join(" ", tables.stream().map(unique.alone()::about).toList())));
    return Message.of(
        "%s: To be compared, '%s' must have one row per key, but %s. None is paired by chance. Add"
            + " a column to the key.%s%s",
        step.spec().place(),
        step.input(side).name(),
        found,
        tables.isEmpty() ? "" : Message.of(" If such rows are copies, %s.", copies),
        repeating.contains(Side.RIGHT)
            ? ""
            : Message.of(" To compare each with its partner, %s.", manyToOne()));
  }

  public static Message manyToOne() {
    return Change.ofJoin("checks.cardinality", Cardinality.MANY_TO_ONE).after("set");
  }
}
