package tagjoin.plan;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Origins;
import tagjoin.plan.match.ListedMatches;
import tagjoin.plan.match.Rule;
import tagjoin.plan.match.RuleReader;
import tagjoin.spec.Side;

/**
 * Consecutive rules that share one shuffle. Each one's key starts with the next one's, as [ref,
 * amount] starts with [ref]. So rows are bucketed by the last key, and what one rule leaves in a
 * bucket goes straight to the next.
 *
 * @param first the number of its first rule
 * @param size how many rules it has
 */
public record RuleGroup(JoinStep join, Origins origins, int first, int size) {
  /** Starts with one rule. */
  public static RuleGroup of(JoinStep join, Origins origins, int first) {
    return new RuleGroup(join, origins, first, 1);
  }

  public List<RuleStep> steps() {
    return RuleStep.allOf(join, origins).subList(first, first + size);
  }

  public RuleStep firstStep() {
    return new RuleStep(join, first, origins);
  }

  public RuleStep lastStep() {
    return new RuleStep(join, first + size - 1, origins);
  }

  /** The group with the next rule added, if there is one and its key allows that. */
  public Optional<RuleGroup> withNext() {
    RuleGroup longer = new RuleGroup(join, origins, first, size + 1);
    return !lastStep().isLast() && startsWith(lastStep().rule(), longer.lastStep().rule())
        ? Optional.of(longer)
        : Optional.empty();
  }

  private static boolean startsWith(Rule rule, Rule next) {
    return !(rule instanceof Rule.Listed || next instanceof Rule.Listed)
        && !next.key(Side.LEFT).isEmpty()
        && Side.BOTH.stream()
            .allMatch(side -> Collections.indexOfSubList(rule.key(side), next.key(side)) == 0);
  }

  /** What a mapper reads of a side's rows: the first rule's key and points, and the bucket. */
  public RuleReader reader(Side side, @Nullable ListedMatches listed) {
    return firstStep().reader(side, listed, size == 1 ? List.of() : lastStep().rule().key(side));
  }

  /** What a MapReduce job for it is called after, as in "ledger, rules 1 to 2". */
  public String title() {
    return join.right().name()
        + (size == 1 ? ", rule " : ", rules " + (first + 1) + " to ")
        + (first + size);
  }
}
