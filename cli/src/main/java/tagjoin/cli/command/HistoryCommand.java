package tagjoin.cli.command;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tagjoin.api.PastRun;
import tagjoin.api.Tagjoin;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TextTable;
import tagjoin.report.Report;

/** {@code tagjoin history}. */
@Command(
    description =
        "Prints a line for each published output of a job: its rows, its unmatched rows and any"
            + " failed checks that were accepted.",
    footer = {"  tagjoin history nightly.yaml", "  tagjoin history warehouse/orders"})
public final class HistoryCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = NightsOptions.LABEL, description = NightsOptions.HELP)
  private String where = "";

  @Mixin private final NightsOptions nights = new NightsOptions();
  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    Tagjoin tagjoin = hadoop.tagjoin(terminal.progress());
    List<PastRun> runs = nights.read(where, hadoop.conf(), tagjoin::history, tagjoin::history);
    boolean carries = runs.stream().anyMatch(run -> run.report().carry().isPresent());
    TextTable lines =
        new TextTable(
            cells(
                List.of("night", "read", "rejected", "unmatched", "rows"),
                carries ? List.of("open", "oldest", "expired") : List.of(),
                ""));
    for (PastRun run : runs) {
      lines.add(
          cells(
              counts(run.night(), run.report()),
              carries ? openRows(run.report()) : List.of(),
              notes(run)));
    }
    lines.lines().map(line -> line.substring(2)).forEach(terminal::print);
    return ExitCode.DONE;
  }

  /**
   * Returns one night's cells. "read" counts the records of the first table, and "unmatched" the
   * left rows of each join.
   */
  private static List<String> counts(String night, Report report) {
    boolean published = report.provenance() != null;
    return List.of(
        night,
        // A report from release 0.1.0 does not name the first table, but no join is named after it.
        report.tables().entrySet().stream()
            .filter(
                table ->
                    report.from() != null
                        ? table.getKey().equals(report.from())
                        : report.joins().stream()
                            .noneMatch(join -> join.table().equals(table.getKey())))
            .map(table -> Phrases.number(table.getValue().records()))
            .findFirst()
            .orElse("-"),
        Phrases.number(report.tables().values().stream().mapToLong(Report.Table::rejected).sum()),
        report.joins().isEmpty()
            ? "-"
            : report.joins().stream()
                .map(join -> Phrases.number(join.left().unmatched()))
                .collect(Collectors.joining(" + ")),
        published ? Phrases.number(report.outputRows()) : "-");
  }

  private static List<String> openRows(Report report) {
    return report
        .carry()
        .map(
            carry ->
                List.of(
                    Phrases.number(carry.open()),
                    carry.open() == 0 ? "-" : Phrases.count(carry.oldest(), "day"),
                    Phrases.number(carry.expired())))
        .orElse(List.of("-", "-", "-"));
  }

  private static String notes(PastRun run) {
    Report report = run.report();
    List<String> failed =
        report.checks().stream()
            .filter(check -> !check.passed())
            .map(Report.CheckResult::name)
            .toList();
    List<String> notes = new ArrayList<>();
    if (run.stale()) {
      notes.add("stale");
    }
    if (report.provenance() == null) {
      notes.add(
          report.status()
              + (!failed.isEmpty()
                  ? " by " + String.join(", ", failed)
                  : report.errorCode() == null ? "" : " with " + report.errorCode()));
    }
    if (report.replaced() != null && !report.replaced().isEmpty()) {
      notes.add("replaced " + Phrases.count(report.replaced().size(), "run"));
    }
    if (!report.accepted().isEmpty()) {
      notes.add("accepted " + String.join(", ", report.accepted()));
    }
    if (!report.warnings().isEmpty()) {
      notes.add(Phrases.count(report.warnings().size(), "warning"));
    }
    return String.join("; ", notes);
  }

  private static String[] cells(List<String> counts, List<String> openRows, String notes) {
    return Stream.of(counts, openRows, List.of(notes)).flatMap(List::stream).toArray(String[]::new);
  }
}
