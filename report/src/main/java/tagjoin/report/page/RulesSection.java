package tagjoin.report.page;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tagjoin.report.advice.JoinSummary;
import tagjoin.report.advice.RuleTable;
import tagjoin.spec.Side;

/** Builds the template's model for the page's section on a join's {@code match}. */
final class RulesSection {
  private RulesSection() {}

  static Map<String, Object> of(JoinSummary join) {
    RuleTable figures = new RuleTable(join);
    return Map.of(
        "table",
        join.nameOf(Side.RIGHT),
        "grids",
        Stream.of(figures.byRule(), figures.balance())
            .filter(lines -> !lines.isEmpty())
            .map(RulesSection::grid)
            .toList());
  }

  private static Map<String, Object> grid(List<List<String>> lines) {
    List<Map<String, Object>> rows =
        lines.stream()
            .map(
                line ->
                    Map.<String, Object>of(
                        "label", line.get(0), "figures", line.subList(1, line.size())))
            .toList();
    return Map.of("heading", rows.get(0), "lines", rows.subList(1, rows.size()));
  }
}
