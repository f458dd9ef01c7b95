package tagjoin.report.page;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tagjoin.common.message.Words;
import tagjoin.report.advice.CompareAdvice;
import tagjoin.report.advice.JoinSummary;
import tagjoin.spec.Side;
import tagjoin.validate.findings.Bridge;
import tagjoin.validate.findings.CompareFindings;

/** The words and figures of the page's section on a join's {@code compare}. */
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
        Words.count(found.pairs(), "pair")
            + ", compared in "
            + Words.count(join.compared().size(), "column"),
        "parts",
        Part.bar(
            found.pairs(),
            Stream.of(
                new Part("same", found.same(), ""),
                new Part("tolerated", found.tolerated(), "Not equal, but within the tolerance."),
                new Part("different", found.different(), "Each differing cell is in _different."))),
        "has_columns",
        !differing.isEmpty(),
        "columns",
        differing.stream()
            .limit(MOST_COLUMNS)
            .map(column -> column(column, found.pairs()))
            .toList(),
        "more",
        differing.size() > MOST_COLUMNS
            ? "And " + Words.number(differing.size() - MOST_COLUMNS) + " more, in _report.json."
            : "",
        "bridges",
        join.bridges().stream().map(bridge -> bridge(bridge, join)).toList(),
        "advice",
        new CompareAdvice(join)
            .line().stream().map(line -> Words.visible(line.keysOnly())).toList());
  }

  private static Map<String, Object> column(JoinSummary.Compared column, long pairs) {
    return Map.of(
        "name", Words.visible(column.plan().name()),
        "cells", Words.number(column.found().different()),
        "share", Words.share(column.found().different(), pairs),
        "reasons", column.reasons());
  }

  private static Map<String, Object> bridge(Bridge bridge, JoinSummary join) {
    return Map.of(
        "name",
        Words.visible(bridge.column()),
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
        Words.visible(bridge.note()));
  }
}
