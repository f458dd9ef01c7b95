package tagjoin.report.advice;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Phrases;
import tagjoin.plan.match.ColumnPair;
import tagjoin.spec.Side;
import tagjoin.validate.proof.match.MatchFindings;
import tagjoin.validate.proof.match.MatchFindings.Rows;

/**
 * The figures of a join with {@code match}, as the summary and the page print them. Each table is a
 * list of lines, of which the first has the headings.
 */
public record RuleTable(JoinSummary join) {
  /** What each rule matched and what is left, in rows and in any money. */
  public List<List<String>> byRule() {
    List<List<String>> lines = new ArrayList<>();
    lines.add(line("rule", "matches", side -> join.nameOf(side) + " rows", this::moneyHeading));
    for (JoinSummary.Rule rule : join.rules()) {
      lines.add(
          line(
              rule.name(),
              Phrases.number(rule.found().matches()),
              side -> Phrases.number(rule.found().rows(side)),
              side -> figure(rule.found().money(side))));
    }
    lines.add(
        line(
            "unmatched",
            "",
            side -> Phrases.number(join.side(side).unmatched()),
            side -> figure(found().money(side, Rows.UNMATCHED))));
    if (join.step().carry() != null) {
      lines.add(
          line(
              "open",
              "",
              side -> Phrases.number(join.side(side).open()),
              side -> figure(found().money(side, Rows.OPEN))));
    }
    return lines;
  }

  /**
   * Each side's open money, from the night before to this one. It is empty without {@code carry} or
   * without money.
   */
  public List<List<String>> balance() {
    if (money() == null || join.step().carry() == null) {
      return List.of();
    }
    return List.of(
        line("open items", this::moneyHeading),
        line("opening balance", side -> figure(found().money(side, Rows.BROUGHT))),
        line(
            "+ new",
            side -> figure(found().allMoney(side).subtract(found().money(side, Rows.BROUGHT)))),
        line("− matched", side -> figure(found().matchedMoney(side))),
        line("− expired", side -> figure(found().money(side, Rows.UNMATCHED))),
        line("= closing balance", side -> figure(found().money(side, Rows.OPEN))));
  }

  private List<String> line(
      String label, String matches, Function<Side, String> rows, Function<Side, String> money) {
    List<String> cells = new ArrayList<>(List.of(label, matches));
    for (Side side : Side.BOTH) {
      cells.add(rows.apply(side));
      if (money() != null) {
        cells.add(money.apply(side));
      }
    }
    return cells;
  }

  private static List<String> line(String label, Function<Side, String> money) {
    return List.of(label, money.apply(Side.LEFT), money.apply(Side.RIGHT));
  }

  private String moneyHeading(Side side) {
    return join.nameOf(side) + "." + requireNonNull(money()).at(side).column().name();
  }

  /** Has the decimal places of money, and more if the sum has. */
  private static String figure(BigDecimal sum) {
    return sum.setScale(Math.max(2, sum.stripTrailingZeros().scale()), RoundingMode.UNNECESSARY)
        .toPlainString();
  }

  private @Nullable ColumnPair money() {
    return join.step().kind().rules().orElseThrow().money();
  }

  private MatchFindings found() {
    return MatchFindings.in(join.findings());
  }
}
