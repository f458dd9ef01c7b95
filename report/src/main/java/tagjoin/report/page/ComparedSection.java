package tagjoin.report.page;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.report.advice.CompareAdvice;
import tagjoin.report.advice.JoinSummary;
import tagjoin.spec.Side;
import tagjoin.validate.findings.Bridge;
import tagjoin.validate.findings.CompareFindings;

/** Builds the template's model for the page's section on a join's {@code compare}. */
final class ComparedSection {
  private static final int MOST_COLUMNS = 20;

  private ComparedSection() {}

  static Map<String, Object> of(JoinSummary join) {
    CompareFindings found = join.findings().compared();
    List<JoinSummary.Compared> differing = join.differing();
    return Map.of(
        "title",
        join.nameOf(Side.LEFT) + " against " + join.nameOf(Side.RIGHT),
        "total",
        Phrases.count(found.pairs(), "pair")
            + ", compared in "
            + Phrases.count(join.compared().size(), "column"),
        "parts",
        BarSegment.bar(
            found.pairs(),
            Stream.of(
                new BarSegment("same", found.same(), ""),
                new BarSegment(
                    "tolerated", found.tolerated(), "Not equal, but within the tolerance."),
                new BarSegment(
                    "different", found.different(), "Each differing cell is in _different."))),
        "has_columns",
        !differing.isEmpty(),
        "columns",
        differing.stream()
            .limit(MOST_COLUMNS)
            .map(column -> column(column, found.pairs()))
            .toList(),
        "more",
        differing.size() > MOST_COLUMNS
            ? "And " + Phrases.number(differing.size() - MOST_COLUMNS) + " more, in _report.json."
            : "",
        "bridges",
        join.bridges().stream().map(bridge -> bridge(bridge, join)).toList(),
        "advice",
        new CompareAdvice(join)
            .line().stream().map(line -> Phrases.visible(line.keysOnly())).toList());
  }

  private static Map<String, Object> column(JoinSummary.Compared column, long pairs) {
    return Map.of(
        "name", Phrases.visible(column.plan().name()),
        "cells", Phrases.number(column.found().different()),
        "share", Phrases.share(column.found().different(), pairs),
        "reasons", column.reasons());
  }

  private static Map<String, Object> bridge(Bridge bridge, JoinSummary join) {
    return Map.of(
        "name",
        Phrases.visible(bridge.column()),
        "lines",
        bridge.lines(join.nameOf(Side.LEFT), join.nameOf(Side.RIGHT)).entrySet().stream()
            .map(
                line ->
                    Map.of(
                        "label",
                        line.getKey(),
                        "figure",
                        line.getValue(),
                        "kind",
                        line.getKey().equals(Bridge.GAP) ? "gap" : ""))
            .toList(),
        "note",
        Phrases.visible(bridge.note()));
  }
}
