package tagjoin.validate.proof.match;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.ColumnRun;
import tagjoin.data.row.Row;
import tagjoin.data.text.ShortDecimals;
import tagjoin.data.type.ColumnType;
import tagjoin.plan.match.ColumnPair;
import tagjoin.plan.match.MatchPlan;
import tagjoin.spec.Side;
import tagjoin.validate.findings.ExactSum;

/** Adds the money of one side's rows to sums. A join whose rules read no money adds nothing. */
@FunctionalInterface
interface MoneyReader {
  void addTo(ExactSum sum, Row row);

  static MoneyReader of(MatchPlan plan, Side side) {
    ColumnPair money = plan.money();
    if (money == null) {
      return (sum, row) -> {};
    }
    Function<Row, @Nullable BigDecimal> numbers = money.numbers(side);
    ColumnType type = money.at(side).column().type();
    if (type.kind() != ColumnType.Kind.DECIMAL) {
      return (sum, row) -> sum.add(requireNonNullElse(numbers.apply(row), BigDecimal.ZERO));
    }
    ColumnRun run = money.at(side).run();
    char mark = type.decimalMark();
    Row cell = new Row();
    return (sum, row) -> {
      long unscaled =
          ShortDecimals.unscaled(
              run.in(row, cell).bytes(), cell.start(), cell.end() - 1, type.scale(), mark);
      if (unscaled == ShortDecimals.NONE) {
        sum.add(requireNonNullElse(numbers.apply(row), BigDecimal.ZERO));
      } else {
        sum.add(unscaled, type.scale());
      }
    };
  }
}
