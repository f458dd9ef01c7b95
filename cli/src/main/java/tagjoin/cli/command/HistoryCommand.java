package tagjoin.cli.command;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tagjoin.api.Job;
import tagjoin.api.PastRun;
import tagjoin.api.Tagjoin;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TextTable;
import tagjoin.report.Report;
import tagjoin.spec.yaml.JobFile;

/** {@code tagjoin history}. */
@Command(
    description =
        "Prints a line for each published output of a job: its rows, its unmatched rows and any"
            + " failed checks that were accepted.",
    footer = {"  tagjoin history nightly.yaml", "  tagjoin history warehouse/orders"})
public final class HistoryCommand implements Subcommand {
  @Parameters(
      paramLabel = "OUT|JOB.yaml",
      description = "A job file, or the folder that holds the job's dated outputs.")
  private String where = "";

  @Option(
      names = {"-p", "--param"},
      paramLabel = "NAME=VALUE",
      description = "Lists only the outputs whose run had this value of a parameter.")
  private Map<String, String> params = new LinkedHashMap<>();

  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    Configuration conf = hadoop.conf();
    Path file = JobFileOptions.pathOf(where, conf);
    Tagjoin tagjoin = hadoop.tagjoin(terminal.progress());
    List<PastRun> runs =
        JobFileOptions.isFile(where, conf)
            ? tagjoin.history(
                Job.parse(where, JobFile.textOf(where, file, conf))
                    .withBaseFolder(file.getParent().toUri())
                    .withParams(params))
            : tagjoin.history(where, params);
    TextTable lines = new TextTable("night", "read", "rejected", "unmatched", "rows", "");
    runs.forEach(run -> lines.add(line(run.night(), run.report())));
    lines.lines().map(line -> line.substring(2)).forEach(terminal::print);
    return ExitCode.DONE;
  }

  /**
   * Returns one night's cells. "read" counts the records of the first table, and "unmatched" the
   * left rows of each join.
   */
  private static String[] line(String night, Report report) {
    boolean published = report.provenance() != null;
    List<String> failed =
        report.checks().stream()
            .filter(check -> !check.passed())
            .map(Report.CheckResult::name)
            .toList();
    List<String> notes = new ArrayList<>();
    if (!published) {
      notes.add(report.status() + (failed.isEmpty() ? "" : " by " + String.join(", ", failed)));
    }
    if (!report.accepted().isEmpty()) {
      notes.add("accepted " + String.join(", ", report.accepted()));
    }
    if (!report.warnings().isEmpty()) {
      notes.add(Phrases.count(report.warnings().size(), "warning"));
    }
    return new String[] {
      night,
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
      published ? Phrases.number(report.outputRows()) : "-",
      String.join("; ", notes)
    };
  }
}
