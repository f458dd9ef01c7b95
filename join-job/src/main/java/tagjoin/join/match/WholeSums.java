package tagjoin.join.match;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.plan.match.Rule;
import tagjoin.runtime.sort.RowSets;
import tagjoin.runtime.sort.SortedSides;

/**
 * Matches all of a key's rows on one side with the other side's only row, if they add up to it and
 * each is near it. A null among them counts as 0.
 */
final class WholeSums implements SortedSides.Sink {
  private final Rule.Sums rule;
  private final RuleOutput out;
  private final Function<Row, @Nullable BigDecimal> values;
  private final Function<Row, @Nullable BigDecimal> terms;
  private final BiPredicate<Row, Row> near;

  WholeSums(Rule.Sums rule, RuleOutput out) {
    this.rule = rule;
    this.out = out;
    this.values = rule.values().numbers(rule.many().other());
    this.terms = rule.values().numbers(rule.many());
    this.near = rule.nearness();
  }

  @Override
  public void accept(Row key, RowSets left, RowSets right) throws IOException {
    RowSets one = rule.many().pick(right, left);
    if (one.rows() == 1 && addsUpTo(one.seek(0).next(), rule.many().pick(left, right))) {
      out.all(left, right);
    } else {
      out.leftOver(left, right);
    }
  }

  private boolean addsUpTo(Row one, RowSets many) throws IOException {
    BigDecimal sum = null;
    many.seek(0);
    for (long i = 0; i < many.rows(); i++) {
      Row row = many.next();
      BigDecimal term = terms.apply(row);
      if (!near.test(one, row) || (term == null && !rule.values().isNull(rule.many(), row))) {
        return false;
      }
      sum = term == null ? sum : sum == null ? term : sum.add(term);
      out.step();
    }
    BigDecimal value = values.apply(one);
    return sum != null && value != null && rule.allows(sum, value);
  }
}
