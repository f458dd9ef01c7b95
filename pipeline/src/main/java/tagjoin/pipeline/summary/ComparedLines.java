package tagjoin.pipeline.summary;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TextTable;
import tagjoin.report.advice.JoinSummary;
import tagjoin.spec.Side;
import tagjoin.validate.findings.Bridge;
import tagjoin.validate.findings.CompareFindings;

/** What the summary says of a join's {@code compare}: the pairs, and the bridge of each number. */
final class ComparedLines {
  private static final int MOST_COLUMNS = 5;
  private static final int MOST_BRIDGES = 4;

  private ComparedLines() {}

  static List<String> of(JoinSummary join) {
    CompareFindings found = join.findings().compared();
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "compared %s in %s: %,d same, %,d tolerated, %,d different",
            Phrases.count(found.pairs(), "pair"),
            Phrases.count(join.compared().size(), "column"),
            found.same(),
            found.tolerated(),
            found.different()));
    List<JoinSummary.Compared> differing = join.differing();
    if (!differing.isEmpty()) {
      TextTable columns = new TextTable("", "cells", "");
      for (JoinSummary.Compared column : differing.stream().limit(MOST_COLUMNS).toList()) {
        columns.add(
            column.plan().name(), Phrases.number(column.found().different()), column.reasons());
      }
      columns.lines().forEach(lines::add);
      addRest(lines, differing.size() - MOST_COLUMNS, "more column");
    }
    List<Bridge> bridges = join.bridges();
    if (!bridges.isEmpty()) {
      lines.add("");
      addBridges(lines, bridges.subList(0, Math.min(MOST_BRIDGES, bridges.size())), join);
      addRest(lines, bridges.size() - MOST_BRIDGES, "more total");
    }
    return lines;
  }

  private static void addBridges(List<String> lines, List<Bridge> bridges, JoinSummary join) {
    List<Map<String, String>> amounts =
        bridges.stream()
            .map(bridge -> bridge.lines(join.nameOf(Side.LEFT), join.nameOf(Side.RIGHT)))
            .toList();
    TextTable grid = new TextTable(row("", bridges.stream().map(Bridge::column)));
    amounts.stream()
        .flatMap(own -> own.keySet().stream())
        .distinct()
        .forEach(
            label ->
                grid.add(row(label, amounts.stream().map(own -> own.getOrDefault(label, "0")))));
    grid.lines().forEach(lines::add);
    bridges.stream().map(Bridge::note).filter(note -> !note.isEmpty()).forEach(lines::add);
  }

  private static String[] row(String label, Stream<String> amounts) {
    return Stream.of(Stream.of(label), amounts, Stream.of(""))
        .flatMap(cells -> cells)
        .toArray(String[]::new);
  }

  private static void addRest(List<String> lines, int count, String noun) {
    if (count > 0) {
      lines.add("  and " + Phrases.count(count, noun) + ", on the report page");
    }
  }
}
