package tagjoin.pipeline.summary;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.common.message.TextTable;
import tagjoin.formats.output.OutputNames;
import tagjoin.formats.receipt.Receipts;
import tagjoin.pipeline.Outcome;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.IngestedTable;
import tagjoin.report.Report;
import tagjoin.report.advice.JoinSummary;
import tagjoin.report.advice.RuleTable;
import tagjoin.report.summary.RunSummary;
import tagjoin.spec.Side;
import tagjoin.storage.Storage;
import tagjoin.validate.ValidationResult;
import tagjoin.validate.findings.SideFindings;

/**
 * The summary that is printed at the end of a run. It fits on one screen, and gives the verdict,
 * what became of every row, advice, and the paths to open.
 */
public final class SummaryLines {
  private static final int MOST_ADVICE = 6;
  private static final int MOST_PROBLEMS = 3;
  private static final int MOST_WARNINGS = 3;
  private static final int MOST_COMMANDS = 2;

  private final List<String> lines = new ArrayList<>();
  private final Outcome outcome;
  private final Function<Message, String> wording;

  private SummaryLines(Outcome outcome, Function<Message, String> wording) {
    this.wording = wording;
    this.outcome = outcome;
  }

  /**
   * Returns the summary's lines. The caller must still escape their control characters.
   *
   * @param wording renders each message for its audience
   * @param kept whether the output and the work folder outlive the command
   */
  public static List<String> of(Outcome outcome, Function<Message, String> wording, boolean kept) {
    SummaryLines summary = new SummaryLines(outcome, wording);
    summary.addAll(kept);
    summary.lines.addAll(CarryLines.ofOtherNights(outcome));
    return summary.lines;
  }

  private void addAll(boolean kept) {
    RunSummary summary = outcome.summary();
    TagjoinException failure = outcome.failure();
    if (summary == null) {
      String rows = Phrases.count(outcome.report().outputRows(), "row");
      lines.add(
          outcome.report().job()
              + " is up to date: "
              + rows
              + " from the same inputs and settings.");
      addLatestFiles();
    } else if (failure != null && summary.tables().isEmpty()) {
      lines.add(wording.apply(failure.message()));
      lines.add("Nothing was published.");
    } else {
      lines.add("");
      addVerdict(summary, kept);
      addCounts(summary);
      addAdvice(summary);
    }
    if (kept) {
      addPaths(summary);
    } else if (summary != null && !summary.joins().isEmpty()) {
      lines.add("Add --out DIR to keep the unmatched rows and a report page.");
    }
  }

  private void addVerdict(RunSummary summary, boolean kept) {
    summary.nothingMatches().forEach(line -> lines.add(line.text()));
    lines.add(
        switch (summary.status()) {
          case PUBLISHED ->
              !kept && summary.steps().stream().anyMatch(JoinStep::skipsSame)
                  ? "Compared the tables, and proved the result."
                  : (kept ? "Published " + summary.name() + ": " : "Joined ")
                      + Phrases.count(outcome.report().outputRows(), "row")
                      + ", read back and proved.";
          case BLOCKED -> "Blocked " + summary.name() + ". Nothing was published.";
          case FAILED, REFUSED ->
              "Failed "
                  + summary.name()
                  + (summary.mayBePublished()
                      ? ". It may be published."
                      : ". Nothing was published.");
          case STAGED -> "The stage is done. " + summary.name() + " is not published yet.";
        });
    addSome(summary.problems().stream().map(wording).toList(), MOST_PROBLEMS);
  }

  private void addCounts(RunSummary summary) {
    TextTable tables = new TextTable("", "read", "rows", "rejected", "blank", "");
    for (Map.Entry<String, IngestedTable> entry : summary.tables().entrySet()) {
      IngestedTable table = entry.getValue();
      FilteredTable filtered = summary.filteredTable(entry.getKey());
      tables.add(
          entry.getKey(),
          Phrases.number(table.read()),
          Phrases.number(filtered.rows().count()),
          Phrases.number(table.rejected().count()),
          Phrases.number(table.blank()),
          otherFates(table, filtered));
    }
    lines.add("");
    tables.lines().forEach(lines::add);
    addLatestFiles();
    for (JoinSummary join : summary.joins()) {
      TextTable sides = new TextTable("", "rows", "matched", "unmatched", "");
      for (Side side : Side.BOTH) {
        SideFindings own = join.side(side);
        String reasons =
            own.reasons().entrySet().stream()
                .map(reason -> Phrases.number(reason.getValue()) + " " + reason.getKey())
                .collect(joining(", "));
        sides.add(
            join.nameOf(side),
            Phrases.number(own.rows()),
            Phrases.number(own.matched()),
            Phrases.number(own.unmatched()),
            own.open() == 0
                ? reasons
                : (reasons.isEmpty() ? "" : reasons + " and ")
                    + Phrases.number(own.open())
                    + " open");
      }
      String rows = Phrases.count(join.outputRows(), "row");
      lines.add(
          join.step().title()
              + ": "
              + rows
              + (join.rules().isEmpty() ? ", by " + join.done().strategy() : ""));
      sides.lines().skip(join.step().number() == 1 ? 0 : 1).forEach(lines::add);
      if (!join.rules().isEmpty()) {
        addTable(new RuleTable(join).byRule());
        addTable(new RuleTable(join).balance());
      }
      if (join.step().carry() != null) {
        lines.addAll(CarryLines.of(outcome.report().carry().orElseThrow()));
      }
      if (join.isCompared()) {
        ComparedLines.of(join).forEach(lines::add);
      }
    }
    lines.add("");
  }

  private void addTable(List<List<String>> rows) {
    if (rows.isEmpty()) {
      return;
    }
    // The last column of a TextTable is for words, and these have none.
    List<String[]> cells =
        rows.stream()
            .map(row -> Stream.concat(row.stream(), Stream.of("")).toArray(String[]::new))
            .toList();
    TextTable table = new TextTable(cells.get(0));
    cells.stream().skip(1).forEach(table::add);
    lines.add("");
    table.lines().forEach(lines::add);
  }

  private void addLatestFiles() {
    for (Map.Entry<String, Report.Table> table : outcome.report().tables().entrySet()) {
      String latest = table.getValue().latestFile();
      if (latest != null) {
        lines.add("The latest file of " + table.getKey() + " is " + latest + ".");
      }
    }
  }

  private static String otherFates(IngestedTable table, FilteredTable filteredTable) {
    return Stream.of(
            Map.entry("skipped", table.skipped()),
            Map.entry("duplicate", filteredTable.duplicate()),
            Map.entry("superseded", filteredTable.superseded()),
            Map.entry("filtered", filteredTable.filtered().count()))
        .filter(fate -> fate.getValue() > 0)
        .map(fate -> Phrases.number(fate.getValue()) + " " + fate.getKey())
        .collect(joining(", "));
  }

  private void addAdvice(RunSummary summary) {
    List<String> advice = summary.advice().stream().map(wording).toList();
    List<String> warnings =
        summary.warnings().stream().map(warning -> "Warning: " + wording.apply(warning)).toList();
    addSome(advice, MOST_ADVICE);
    addSome(warnings, MOST_WARNINGS);
    if (!advice.isEmpty() || !warnings.isEmpty()) {
      lines.add("");
    }
  }

  private void addSome(List<String> some, int most) {
    some.stream().limit(most).forEach(lines::add);
    if (some.size() > most) {
      lines.add("And " + Phrases.number(some.size() - most) + " more, in the report.");
    }
  }

  private void addPaths(@Nullable RunSummary summary) {
    Path folder = outcome.folder();
    if (folder == null) {
      return;
    }
    RunSummary.Status status = summary == null ? RunSummary.Status.PUBLISHED : summary.status();
    ValidationResult validated = summary == null ? null : summary.validated();
    boolean published = status == RunSummary.Status.PUBLISHED;
    addLine(published ? "Output" : "Work", outcome.name());
    if (validated != null) {
      Path rows = published ? folder : Storage.child(folder, validated.folder());
      List<Report.Join> joins = outcome.report().joins();
      Collection<Report.Table> tables = outcome.report().tables().values();
      if (joins.stream().anyMatch(join -> join.left().unmatched() + join.right().unmatched() > 0)) {
        addPath("Unmatched", Storage.child(rows, Receipts.UNMATCHED));
      }
      if (outcome.report().carry().filter(carry -> carry.open() > 0).isPresent()) {
        addPath("Open", Storage.child(rows, Receipts.OPEN));
      }
      if (joins.stream()
          .map(Report.Join::compare)
          .anyMatch(pairs -> pairs != null && pairs.different() > 0)) {
        addPath("Different", Storage.child(rows, Receipts.DIFFERENT));
      }
      if (tables.stream().anyMatch(table -> table.rejected() > 0)) {
        addPath("Rejected", Storage.child(rows, Receipts.REJECTED));
      }
      if (!joins.isEmpty()
          && outcome.report().tables().keySet().stream()
              .anyMatch(table -> outcome.report().droppedRows(table) > 0)) {
        addPath("Dropped", Storage.child(rows, Receipts.DROPPED));
      }
    }
    if (status == RunSummary.Status.FAILED || status == RunSummary.Status.REFUSED) {
      addPath("Log", Storage.child(folder, WorkFolder.LOG));
    } else if (status != RunSummary.Status.STAGED) {
      addPath("Report", Storage.child(folder, OutputNames.PAGE));
    }
    if (summary != null) {
      summary.showCommands(Storage.show(published ? folder : WorkFolder.outputOf(folder))).stream()
          .limit(MOST_COMMANDS)
          .forEach(command -> addLine("See rows", command));
    }
  }

  private void addPath(String label, Path path) {
    addLine(label, Storage.show(path));
  }

  private void addLine(String label, String text) {
    lines.add(String.format(Locale.ROOT, "%-10s %s", label, text));
  }
}
