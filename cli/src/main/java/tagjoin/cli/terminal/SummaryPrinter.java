package tagjoin.cli.terminal;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.common.message.Words;
import tagjoin.formats.output.OutputNames;
import tagjoin.formats.receipt.Receipts;
import tagjoin.pipeline.Outcome;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.IngestedTable;
import tagjoin.plan.result.Sifted;
import tagjoin.report.Report;
import tagjoin.report.advice.JoinSummary;
import tagjoin.report.summary.RunSummary;
import tagjoin.spec.Side;
import tagjoin.storage.Storage;
import tagjoin.validate.Validated;
import tagjoin.validate.findings.SideFindings;

/**
 * The end of a run, on one screen: the verdict, where every row went, the next moves, and the paths
 * to open.
 */
public final class SummaryPrinter {
  private static final int MOST_ADVICE = 6;
  private static final int MOST_PROBLEMS = 3;
  private static final int MOST_WARNINGS = 3;
  private static final int MOST_COMMANDS = 2;

  private final Terminal terminal;
  private final Outcome outcome;
  private final Function<Message, String> wording;

  /** {@code wording} picks the form of each message. */
  public SummaryPrinter(Terminal terminal, Outcome outcome, Function<Message, String> wording) {
    this.wording = wording;
    this.terminal = terminal;
    this.outcome = outcome;
  }

  /** {@code kept} says whether the output and the work folder outlive the command. */
  public void print(boolean kept) {
    RunSummary summary = outcome.summary();
    TagjoinException failure = outcome.failure();
    if (summary == null) {
      terminal.say(
          outcome.report().job()
              + " is up to date: "
              + Words.count(outcome.report().outputRows(), "row")
              + " from the same inputs and settings.");
      printLatestFiles();
    } else if (failure != null && summary.tables().isEmpty()) {
      terminal.say(wording.apply(failure.message()));
      terminal.say("Nothing was published.");
    } else {
      terminal.say("");
      printVerdict(summary, kept);
      printCounts(summary);
      printAdvice(summary);
    }
    if (kept) {
      printPaths(summary);
    } else if (summary != null && !summary.joins().isEmpty()) {
      terminal.say("Add --out DIR to keep the unmatched rows and a report page.");
    }
    if (failure != null) {
      terminal.trace(failure);
    }
  }

  private void printVerdict(RunSummary summary, boolean kept) {

    summary.nothingMatches().forEach(line -> terminal.say(line.text()));
    terminal.say(
        switch (summary.status()) {
          case PUBLISHED ->
              !kept && summary.steps().stream().anyMatch(JoinStep::skipsSame)
                  ? "Compared the tables, and proved the result."
                  : (kept ? "Published " + summary.name() + ": " : "Joined ")
                      + Words.count(outcome.report().outputRows(), "row")
                      + ", read back and proved.";
          case BLOCKED -> "Blocked " + summary.name() + ". Nothing was published.";
          case FAILED, REFUSED -> "Failed " + summary.name() + ". Nothing was published.";
          case STAGED -> "The stage is done. " + summary.name() + " is not published yet.";
        });
    printSome(summary.problems().stream().map(wording).toList(), MOST_PROBLEMS);
  }

  private void printCounts(RunSummary summary) {
    Grid tables = new Grid("", "read", "rows", "rejected", "blank", "");
    summary
        .tables()
        .forEach(
            (name, table) ->
                tables.add(
                    name,
                    Words.number(table.read()),
                    Words.number(summary.sifted(name).rows().count()),
                    Words.number(table.rejected().count()),
                    Words.number(table.blank()),
                    otherFates(table, summary.sifted(name))));
    terminal.say("");
    tables.lines().forEach(terminal::say);
    printLatestFiles();
    for (JoinSummary join : summary.joins()) {
      Grid sides = new Grid("", "rows", "matched", "unmatched", "");
      for (Side side : Side.BOTH) {
        SideFindings own = join.side(side);
        String reasons =
            own.reasons().entrySet().stream()
                .map(reason -> Words.number(reason.getValue()) + " " + reason.getKey())
                .collect(joining(", "));
        sides.add(
            join.nameOf(side),
            Words.number(own.rows()),
            Words.number(own.matched()),
            Words.number(own.unmatched()),
            reasons);
      }
      terminal.say(
          join.step().title()
              + ": "
              + Words.count(join.outputRows(), "row")
              + ", by "
              + join.done().strategy());
      sides.lines().skip(join.step().number() == 1 ? 0 : 1).forEach(terminal::say);
      if (join.isCompared()) {
        ComparedLines.of(join).forEach(terminal::say);
      }
    }
    terminal.say("");
  }

  private void printLatestFiles() {
    outcome
        .report()
        .tables()
        .forEach(
            (name, table) -> {
              if (table.latestFile() != null) {
                terminal.say("The latest file of " + name + " is " + table.latestFile() + ".");
              }
            });
  }

  private static String otherFates(IngestedTable table, Sifted sifted) {
    return Stream.of(
            Map.entry("skipped", table.skipped()),
            Map.entry("duplicate", sifted.duplicate()),
            Map.entry("superseded", sifted.superseded()),
            Map.entry("filtered", sifted.filtered().count()))
        .filter(fate -> fate.getValue() > 0)
        .map(fate -> Words.number(fate.getValue()) + " " + fate.getKey())
        .collect(joining(", "));
  }

  private void printAdvice(RunSummary summary) {
    List<String> advice = summary.advice().stream().map(wording).toList();
    List<String> warnings =
        summary.warnings().stream().map(warning -> "Warning: " + wording.apply(warning)).toList();
    printSome(advice, MOST_ADVICE);
    printSome(warnings, MOST_WARNINGS);
    if (!advice.isEmpty() || !warnings.isEmpty()) {
      terminal.say("");
    }
  }

  private void printSome(List<String> lines, int most) {
    lines.stream().limit(most).forEach(terminal::say);
    if (lines.size() > most) {
      terminal.say("And " + Words.number(lines.size() - most) + " more, in the report.");
    }
  }

  private void printPaths(@Nullable RunSummary summary) {
    Path folder = outcome.folder();
    if (folder == null) {
      return;
    }
    RunSummary.Status status = summary == null ? RunSummary.Status.PUBLISHED : summary.status();
    Validated validated = summary == null ? null : summary.validated();
    boolean published = status == RunSummary.Status.PUBLISHED;
    printPath(published ? "Output" : "Work", folder);
    if (validated != null) {
      Path rows = published ? folder : Storage.child(folder, validated.folder());
      if (outcome.report().joins().stream()
          .anyMatch(join -> join.left().unmatched() + join.right().unmatched() > 0)) {
        printPath("Unmatched", Storage.child(rows, Receipts.UNMATCHED));
      }
      if (outcome.report().joins().stream()
          .map(Report.Join::compare)
          .anyMatch(pairs -> pairs != null && pairs.different() > 0)) {
        printPath("Different", Storage.child(rows, Receipts.DIFFERENT));
      }
      if (outcome.report().tables().values().stream().anyMatch(table -> table.rejected() > 0)) {
        printPath("Rejected", Storage.child(rows, Receipts.REJECTED));
      }
      if (outcome.report().tables().values().stream().anyMatch(table -> table.dropped() > 0)) {
        printPath("Dropped", Storage.child(rows, Receipts.DROPPED));
      }
    }
    if (status == RunSummary.Status.FAILED || status == RunSummary.Status.REFUSED) {
      printPath("Log", Storage.child(folder, WorkFolder.LOG));
    } else if (status != RunSummary.Status.STAGED) {
      printPath("Report", Storage.child(folder, OutputNames.PAGE));
    }
    if (summary != null) {
      summary.showCommands(Storage.show(published ? folder : WorkFolder.outputOf(folder))).stream()
          .limit(MOST_COMMANDS)
          .forEach(command -> printLine("See rows", command));
    }
  }

  private void printPath(String label, Path path) {
    printLine(label, Storage.show(path));
  }

  private void printLine(String label, String text) {
    terminal.say(String.format(Locale.ROOT, "%-10s %s", label, text));
  }
}
