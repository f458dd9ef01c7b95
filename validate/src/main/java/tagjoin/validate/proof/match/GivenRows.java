package tagjoin.validate.proof.match;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.plan.RuleStep;
import tagjoin.plan.compare.ComparedColumn;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.findings.ColumnFindings;
import tagjoin.validate.findings.ExactSum;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.compare.ComparedCells;

/**
 * Adds up one side's rows that the first rule of a group was given. The join's first rule has them
 * all, and gives the side's opening balance and the totals for {@code compare}. A later one must
 * have exactly the rest of the rule before it.
 */
final class GivenRows implements RowSink {
  private final boolean isFirstRule;
  private final Origins origins;
  private final RowSum given;
  private final MoneyReader money;
  private final RowSum sent;
  private final ExactSum brought;
  private final UnaryOperator<Row> labelled;
  private final @Nullable ComparedCells cells;

  GivenRows(RuleStep step, Side side, Findings findings) {
    MatchFindings match = MatchFindings.in(findings);
    this.isFirstRule = step.number() == 0;
    this.origins = step.origins();
    this.given = match.rule(step.number()).side(side).given;
    this.money = MoneyReader.of(step.plan(), side);
    this.sent = match.rule(step.number()).side(side).sent;
    this.brought = match.sum(side, MatchFindings.Rows.BROUGHT);
    this.labelled = side == Side.LEFT ? UnaryOperator.identity() : step.labels()::unmatched;
    this.cells =
        step.join().compared().stream().noneMatch(ComparedColumn::isNumber)
            ? null
            : new ComparedCells(step.join(), side, ColumnFindings.Cells.ALL, findings.compared());
  }

  @Override
  public void accept(Row row) {
    sent.addOrigin(row);
    if (!isFirstRule) {
      given.addPlaced(row);
      return;
    }

    if (origins.isBrought(row.origin())) {
      money.addTo(brought, row);
    }
    if (cells != null) {
      cells.add(labelled.apply(row));
    }
  }
}
