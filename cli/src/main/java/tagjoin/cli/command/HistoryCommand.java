package tagjoin.cli.command;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tagjoin.cli.terminal.Grid;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.Causes;
import tagjoin.common.message.Exit;
import tagjoin.common.message.TagjoinException;
import tagjoin.common.message.Words;
import tagjoin.pipeline.commit.rename.TableFolder;
import tagjoin.pipeline.receipts.LastRun;
import tagjoin.report.Report;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

/** {@code tagjoin history}. */
@Command(
    description =
        "Prints a line for each night: its rows, its misses and the checks that were accepted.",
    footer = {"  tagjoin history nightly.yaml", "  tagjoin history warehouse/orders"})
public final class HistoryCommand implements Action {
  /** Stands for a parameter that has no value, such as the date. */
  private static final String ANY = "\uFFFF";

  @Parameters(
      paramLabel = "OUT|JOB.yaml",
      description = "A job file, or the folder that holds the nights.")
  private String where = "";

  @Option(
      names = {"-p", "--param"},
      paramLabel = "NAME=VALUE",
      description = "Only the nights with this value of a parameter.")
  private Map<String, String> params = new LinkedHashMap<>();

  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  @Override
  public Exit run(Terminal terminal) throws IOException {
    Configuration conf = hadoop.conf();
    Path file = JobFileOptions.pathOf(where, conf);
    JobSpec job =
        Storage.status(Storage.of(file, conf), file).filter(FileStatus::isFile).isPresent()
            ? read(file, conf)
            : null;
    Path folder = (job == null ? HadoopOptions.locate(where) : folderOf(job)).resolve(conf);
    TableFolder table = TableFolder.of(folder, conf);
    table
        .closed()
        .forEach(
            closed ->
                terminal.say("Passed over " + Storage.show(closed) + ", which is closed to you."));
    Grid lines = new Grid("night", "read", "rejected", "unmatched", "rows", "");
    int count = 0;
    for (Path night :
        new TreeSet<>(
            Stream.concat(table.published().stream(), table.stopped().stream()).toList())) {
      for (Report report : reportsOf(table, night, terminal)) {
        Map<String, String> own = report.params();
        if ((job == null || report.job().equals(job.name()))
            && (own == null || own.entrySet().containsAll(params.entrySet()))) {
          lines.add(
              line(
                  night.equals(folder)
                      ? night.getName()
                      : night
                          .toUri()
                          .getPath()
                          .substring(folder.toUri().getPath().length())
                          .replaceFirst("^/", ""),
                  report));
          count++;
        }
      }
    }
    if (count == 0) {
      throw TagjoinException.wrongJob(
          "%s holds no output of %s. Give a job file that has run, or the folder above its nights.",
          Storage.show(folder), job == null ? "tagjoin's" : job.name());
    }
    lines.lines().map(line -> line.substring(2)).forEach(terminal::print);
    return Exit.DONE;
  }

  private JobSpec read(Path path, Configuration conf) throws IOException {
    JobFile file = JobFile.read(where, path, conf);
    Map<String, String> all = new HashMap<>(params);
    file.params()
        .forEach(
            (name, hasDefault) ->
                all.compute(name, (same, given) -> given != null || hasDefault ? given : ANY));
    return file.toJob(path.getParent(), all, null);
  }

  private static Location folderOf(JobSpec job) {
    DatedPath dated = job.dated();
    return (dated == null ? job.output().path() : dated.table()).above(name -> name.contains(ANY));
  }

  /** What is published, and then a later run that stopped. */
  private static List<Report> reportsOf(TableFolder table, Path night, Terminal terminal) {
    List<Report> reports = new ArrayList<>();
    try {
      if (table.published().contains(night)) {
        reports.add(
            Report.readFrom(table.fs(), night)
                .orElseThrow(() -> new IOException("its report is damaged or gone")));
      }
      if (table.stopped().contains(night)) {
        LastRun.stoppedSince(table.fs(), night).ifPresent(reports::add);
      }
    } catch (IOException | TagjoinException e) {
      terminal.say("Passed over " + Storage.show(night) + ": " + Causes.describe(e));
    }
    return reports;
  }

  /**
   * The records and the misses are the facts': those of the first table, and of each join's left.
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
      notes.add(Words.count(report.warnings().size(), "warning"));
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
          .map(table -> Words.number(table.getValue().records()))
          .findFirst()
          .orElse("-"),
      Words.number(report.tables().values().stream().mapToLong(Report.Table::rejected).sum()),
      report.joins().isEmpty()
          ? "-"
          : report.joins().stream()
              .map(join -> Words.number(join.left().unmatched()))
              .collect(Collectors.joining(" + ")),
      published ? Words.number(report.outputRows()) : "-",
      String.join("; ", notes)
    };
  }
}
