package tagjoin.report.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.report.advice.JoinSummary;
import tagjoin.report.page.Glossary.Term;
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
    Bar bar = new Bar(found.pairs());
    bar.add("same", found.same(), "Equal");
    bar.add(
        new Term("tolerated", "Close enough", "Not equal, but within the job's tolerance."),
        found.tolerated());
    bar.add(
        new Term(
            "different",
            "Different",
            "At least one value differs. Saved in the _different folder."),
        found.different());
    String compared = Phrases.count(join.compared().size(), "column");
    int more = differing.size() - MOST_COLUMNS;
    Stream<JoinSummary.Compared> shown = differing.stream().limit(MOST_COLUMNS);
    return Map.of(
        "title", join.nameOf(Side.LEFT) + " compared with " + join.nameOf(Side.RIGHT),
        "total", Phrases.count(found.pairs(), "matched pair") + " of rows, compared in " + compared,
        "parts", bar.segments(),
        "has_columns", !differing.isEmpty(),
        "columns", shown.map(column -> column(column, join)).toList(),
        "more", more > 0 ? "And " + Phrases.number(more) + " more, in _report.json." : "",
        "bridges", join.bridges().stream().map(bridge -> bridge(bridge, join)).toList());
  }

  private static Map<String, Object> column(JoinSummary.Compared column, JoinSummary join) {
    List<Object> reasons = new ArrayList<>();
    for (Map.Entry<String, Long> reason : column.found().reasons()) {
      String how =
          Glossary.difference(reason.getKey(), join.nameOf(Side.LEFT), join.nameOf(Side.RIGHT));
      reasons.add(how + ": " + Phrases.number(reason.getValue()));
    }
    long pairs = join.findings().compared().pairs();
    return Map.of(
        "name", column.plan().name(),
        "cells", column.found().different(),
        "share", Phrases.share(column.found().different(), pairs),
        "reasons", reasons);
  }

  private static Map<String, Object> bridge(Bridge bridge, JoinSummary join) {
    List<Object> lines = new ArrayList<>();
    for (var line : bridge.lines(join.nameOf(Side.LEFT), join.nameOf(Side.RIGHT)).entrySet()) {
      String kind = line.getKey().equals(Bridge.GAP) ? "gap" : "";
      lines.add(Map.of("label", line.getKey(), "figure", line.getValue(), "kind", kind));
    }
    return Map.of("name", bridge.column(), "lines", lines, "note", bridge.note());
  }
}
