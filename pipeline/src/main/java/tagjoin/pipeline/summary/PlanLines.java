package tagjoin.pipeline.summary;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.ingest.SniffedTable;
import tagjoin.ingest.open.OpenRows;
import tagjoin.join.StrategyChoice;
import tagjoin.pipeline.RunPlan;
import tagjoin.plan.JoinStep;
import tagjoin.plan.UniqueStep;
import tagjoin.plan.compare.ComparedColumn;
import tagjoin.spec.Condition;
import tagjoin.spec.JobSpec;
import tagjoin.spec.MatchRule;
import tagjoin.spec.PartSettings;
import tagjoin.spec.Strategy;
import tagjoin.validate.check.ReaderWarnings;

/** What {@code tagjoin plan} prints. */
public final class PlanLines {
  private PlanLines() {}

  public static List<String> of(JobSpec job, RunPlan plan, boolean onCluster) {
    List<String> lines = new ArrayList<>();
    lines.add("Job " + job.name() + ", " + (onCluster ? "on YARN" : "in this process"));

    plan.sniffed().tables().forEach(table -> addTable(table, lines));
    for (UniqueStep step : plan.sniffed().plan().uniques()) {
      lines.add("");
      lines.add(step.title());
      if (step.spec().takesLastFile()) {
        String unknown = "unknown: the names do not tell the order of the files";
        add("latest", step.latestFile().orElse(unknown), lines);
      }
    }
    for (JoinStep step : plan.steps()) {
      StrategyChoice choice = plan.choices().get(step.number() - 1);
      lines.add("");
      lines.add(step.title());
      String basis =
          step.spec().strategy() == Strategy.AUTO && step.kind().rules().isEmpty()
              ? " (estimated from file sizes)"
              : "";
      add("strategy", choice.strategy() + ": " + choice.reason() + basis, lines);
      if (step.spec().match() != null) {
        add(
            "rules",
            step.spec().match().stream().map(MatchRule::name).collect(joining(", ")),
            lines);
      }
      if (step.carry() != null) {
        List<OpenRows> open = plan.sniffed().open();
        add(
            "carries",
            "for "
                + Phrases.count(step.carry().days(), "day")
                + (open.isEmpty()
                    ? ", and starts a chain"
                    : ", and brings "
                        + Phrases.count(
                            open.stream().mapToLong(rows -> rows.index().rows()).sum(), "open row")
                        + " from "
                        + open.get(0).before().night()),
            lines);
      }
      if (step.compare() != null) {
        add(
            "compares",
            Phrases.some(step.compared().stream().map(ComparedColumn::name).toList()),
            lines);
      }
    }
    PartSettings parts = job.output().parts();
    lines.add("");
    lines.add(
        "Output "
            + plan.out()
            + ", as "
            + (job.output().iceberg() == null ? parts.format() : "an Iceberg table"));
    add("columns", columns(parts.stored(plan.columns())), lines);
    lines.add("  " + plan.outlook());
    Stream.concat(
            plan.sniffed().warnings().stream(),
            new ReaderWarnings(job.output()).ofColumns(plan.columns()).stream())
        .forEach(warning -> lines.add("Warning: " + warning.text()));
    return lines;
  }

  private static void addTable(SniffedTable table, List<String> lines) {
    lines.add("");
    String size = Phrases.count(table.files().size(), "file") + ", " + Phrases.size(table.bytes());
    lines.add("Table " + table.spec().name() + ": " + size);
    table.groups().forEach(group -> add("reads", group.toString(), lines));
    addIfAny("skips", "", table.skipped(), lines);
    add("columns", columns(table.columns()), lines);
    addIfAny(
        "filters",
        "by ",
        table.spec().conditions().stream().map(Condition::column).toList(),
        lines);
    addIfAny("unused", "", table.scan().otherColumns(), lines);
    if (table.control() != null) {
      add("control", table.control().name(), lines);
    }
    for (int row = 0; row < table.firstRows().size(); row++) {
      add(row == 0 ? "cuts" : "", table.firstRows().get(row), lines);
    }
  }

  private static void addIfAny(String label, String lead, List<String> items, List<String> lines) {
    if (!items.isEmpty()) {
      add(label, lead + Phrases.some(items), lines);
    }
  }

  private static void add(String label, String text, List<String> lines) {
    lines.add("  %-9s %s".formatted(label, text));
  }

  private static String columns(List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                column.name()
                    + (column.type().equals(ColumnType.STRING) ? "" : " " + column.type()))
        .collect(joining(", "));
  }
}
