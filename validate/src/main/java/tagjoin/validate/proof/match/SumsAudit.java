package tagjoin.validate.proof.match;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.plan.match.Rule;
import tagjoin.runtime.sort.RowSets;
import tagjoin.runtime.sort.SortedSides;
import tagjoin.spec.Side;

/** Decides on a key's rows under a rule with {@code sum}, and says why they do not match. */
final class SumsAudit implements SortedSides.Sink {
  private final Rule.Sums rule;
  private final RuleLedger ledger;
  private final Function<Row, @Nullable BigDecimal> ofOne;
  private final Function<Row, @Nullable BigDecimal> ofMany;
  private final BiPredicate<Row, Row> near;

  SumsAudit(Rule.Sums rule, RuleLedger ledger) {
    this.rule = rule;
    this.ledger = ledger;
    this.ofOne = rule.values().numbers(rule.many().other());
    this.ofMany = rule.values().numbers(rule.many());
    this.near = rule.nearness();
  }

  @Override
  public void accept(Row key, RowSets left, RowSets right) throws IOException {
    RowSets ones = rule.many().pick(right, left);
    boolean onBothSides = left.rows() > 0 && right.rows() > 0;
    if (onBothSides && ones.rows() > 1) {
      ledger.leftOver(Side.LEFT, left, Note.ambiguous(right));
      ledger.leftOver(Side.RIGHT, right, Note.ambiguous(left));
      return;
    }
    Note fault = onBothSides ? faultOf(ones.seek(0).next(), rule.many().pick(left, right)) : null;
    if (onBothSides && fault == null) {
      ledger.all(left, right);
    } else {
      ledger.leftOver(Side.LEFT, left, fault);
      ledger.leftOver(Side.RIGHT, right, fault);
    }
  }

  private @Nullable Note faultOf(Row one, RowSets many) throws IOException {
    BigDecimal sum = BigDecimal.ZERO;
    long numbers = 0;
    long nulls = 0;
    long far = 0;
    many.seek(0);
    for (long i = 0; i < many.rows(); i++) {
      Row row = many.next();
      BigDecimal term = ofMany.apply(row);
      boolean isNumber = term != null;
      sum = term == null ? sum : sum.add(term);
      numbers += isNumber ? 1 : 0;
      nulls += !isNumber && rule.values().isNull(rule.many(), row) ? 1 : 0;
      far += near.test(one, row) ? 0 : 1;
      ledger.step();
    }
    BigDecimal value = ofOne.apply(one);
    if (value == null
        || numbers == 0
        || numbers + nulls < many.rows()
        || !rule.allows(sum, value)) {
      return Note.SUM_DIFFERS;
    }
    return far > 0 ? Note.TOO_FAR : null;
  }
}
