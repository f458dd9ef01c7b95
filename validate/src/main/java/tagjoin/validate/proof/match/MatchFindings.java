package tagjoin.validate.proof.match;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import tagjoin.spec.Side;
import tagjoin.validate.findings.ExactSum;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.KindFindings;

/**
 * What validation found about the rules of a join. Each task fills one, and the driver adds them
 * up.
 */
public final class MatchFindings implements KindFindings {
  /** Which of a side's rows a sum of money covers. */
  public enum Rows {

    /** Those that earlier nights left open. */
    BROUGHT,
    /** Those that no rule matched, and that do not wait. */
    UNMATCHED,
    OPEN
  }

  private final Map<Integer, RuleFindings> rules = new HashMap<>();
  private final Map<String, ExactSum> money = new HashMap<>();

  public static MatchFindings in(Findings findings) {
    return findings.ofKind(MatchFindings.class, MatchFindings::new);
  }

  /** Rules count from 0. */
  public RuleFindings rule(int number) {
    return rules.computeIfAbsent(number, unseen -> new RuleFindings());
  }

  ExactSum sum(Side side, Rows rows) {
    return money.computeIfAbsent(side.name() + rows, unseen -> new ExactSum());
  }

  public BigDecimal money(Side side, Rows rows) {
    return sum(side, rows).value();
  }

  /** The money of a side's rows that any rule matched. */
  public BigDecimal matchedMoney(Side side) {
    return rules.values().stream()
        .map(rule -> rule.money(side))
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  /** The money of all of a side's rows. The proof shows that each is matched, unmatched or open. */
  public BigDecimal allMoney(Side side) {
    return matchedMoney(side).add(money(side, Rows.UNMATCHED)).add(money(side, Rows.OPEN));
  }

  @Override
  public void add(KindFindings more) {
    MatchFindings other = (MatchFindings) more;
    other.rules.forEach((number, found) -> rule(number).add(found));
    other.money.forEach(
        (name, sum) -> money.computeIfAbsent(name, unseen -> new ExactSum()).add(sum));
  }
}
