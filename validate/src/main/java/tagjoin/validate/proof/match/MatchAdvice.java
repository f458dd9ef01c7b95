package tagjoin.validate.proof.match;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.plan.match.Rule;
import tagjoin.plan.match.Window;

/**
 * Says what another setting of a rule would match. The counts are exact for that rule, given the
 * rows that the rules before it leave.
 */
final class MatchAdvice {
  private MatchAdvice() {}

  /**
   * The windows that are tried in place of a rule's own. With two, a wider one could pass the limit
   * on candidates.
   */
  static List<Window> widerWindows(Rule rule) {
    return rule instanceof Rule.Pairs && rule.windows().size() == 1
        ? rule.windows().get(0).wider()
        : List.of();
  }

  static List<Message> on(Rule rule, RuleFindings found) {
    List<Message> lines = new ArrayList<>();
    if (found.moreInOrder > 0) {
      lines.add(
          Message.of(
              "With ties: in-order, rule '%s' would make %s. Rows that are equal in all that it"
                  + " reads would pair off by file and line.",
              rule.name(), inPlaceOf(found, found.moreInOrder)));
    }
    List<Window> wider = widerWindows(rule);
    IntStream.range(0, wider.size())
        .boxed()
        .min(Comparator.comparingLong(i -> -found.moreIfWider.getOrDefault(i, 0L)))
        .filter(best -> found.moreIfWider.getOrDefault(best, 0L) > 0)
        .ifPresent(
            best ->
                lines.add(
                    Message.of(
                        "With from: %s and through: %s, rule '%s' would make %s.",
                        wider.get(best).spec().from(),
                        wider.get(best).spec().through(),
                        rule.name(),
                        inPlaceOf(found, found.moreIfWider.getOrDefault(best, 0L)))));
    return lines;
  }

  private static String inPlaceOf(RuleFindings found, long more) {
    long matches = found.matches + more;
    return Phrases.number(matches)
        + (matches == 1 ? " match" : " matches")
        + " in place of "
        + Phrases.number(found.matches);
  }
}
