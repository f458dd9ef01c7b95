package tagjoin.spec.yaml;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.Cardinality;
import tagjoin.spec.Carry;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;

/** Reads a join's {@code carry}, and refuses the joins under which a row could not wait safely. */
final class CarrySection {
  static final List<String> SETTINGS = List.of("for");

  private static final Pattern DAYS = Pattern.compile("(?i)(\\d{1,4}) ?days?");

  private CarrySection() {}

  static Carry read(Setting entry, JoinType type, boolean byRules) {
    if (!entry.isMapping()) {
      throw entry.wrong("'carry' takes a mapping, as in carry: {for: 7 days}.");
    }
    if (!byRules && (type.keepsUnmatched(Side.RIGHT) || type == JoinType.ANTI)) {
      throw entry.wrong("With 'carry', the type must be inner, left or semi, not %s.", type);
    }
    return new Carry(
        entry
            .section(SETTINGS)
            .required("for")
            .parsed("whole days, as in 7 days", CarrySection::days),
        entry.place());
  }

  private static Optional<Integer> days(String text) {
    return Optional.of(DAYS.matcher(text))
        .filter(Matcher::matches)
        .map(found -> Integer.parseInt(found.group(1)));
  }

  /**
   * Checks the joins before the one that carries. An open row goes through them again each night,
   * so each must give at most one row for it, and no row for anything else.
   */
  static void checkEarlier(List<JoinSpec> earlier, Carry carry) {
    for (JoinSpec join : earlier) {
      Cardinality declared = join.checks().cardinality();
      if (join.carry() != null) {
        throw TagjoinException.wrongJob(
            "%s: Only one join may have 'carry', and the join with '%s' has it too. Remove one.",
            carry.place(), join.table());
      }
      if (join.type().keepsUnmatched(Side.RIGHT)) {
        throw refusal(carry, join, "is a " + join.type() + " join, which adds rows");
      }
      if (join.type().writesPairs() && declared != null && declared.allowsRepeats(Side.RIGHT)) {
        throw refusal(carry, join, "is " + declared + ", so it may multiply a row");
      }
    }
  }

  private static TagjoinException refusal(Carry carry, JoinSpec join, String why) {
    return TagjoinException.wrongJob(
        "%s: With 'carry', each row that reaches this join must be one row of the 'from' table. The"
            + " earlier join with '%s' %s. Move that join after this one.",
        carry.place(), join.table(), why);
  }
}
