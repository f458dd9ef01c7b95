package tagjoin.cli.command;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tagjoin.cli.terminal.SummaryPrinter;
import tagjoin.cli.terminal.Terminal;
import tagjoin.core.csv.CsvParts;
import tagjoin.core.job.JobSpec;
import tagjoin.core.job.JoinType;
import tagjoin.core.job.Location;
import tagjoin.core.job.PartSettings;
import tagjoin.core.job.Yaml;
import tagjoin.core.jobfile.JobFile;
import tagjoin.core.mapreduce.Engine;
import tagjoin.core.message.Exit;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.row.Block;
import tagjoin.core.storage.Storage;
import tagjoin.core.storage.StoredFile;
import tagjoin.pipeline.Outcome;

/** {@code tagjoin join}. It writes a job file in memory and runs that, so the two cannot differ. */
@Command(
    description =
        "Joins two tables without a job file. Without --out, it prints one CSV after validation.",
    footer = {
      "  tagjoin join orders.csv customers.csv --on customer_id=id:number --type left",
      "  tagjoin join a.csv b.csv --on country,year --out joined",
      "  tagjoin join a.csv b.csv --on id --print-job > job.yaml"
    })
public final class JoinCommand implements Action {
  private static final String NAME = "the command";

  @Parameters(
      index = "0",
      paramLabel = "LEFT",
      description = "A file, folder, glob or pipe, or - for standard input: the table 'left'.")
  private String left = "";

  @Parameters(index = "1", paramLabel = "RIGHT", description = "The table 'right'.")
  private String right = "";

  @Option(
      names = "--on",
      required = true,
      split = ",",
      paramLabel = "KEY",
      description =
          "LEFT[=RIGHT][:HOW], where HOW is text, exact, number, date, or a chain of"
              + " ignore-accents, ignore-case, ignore-punctuation and ignore-leading-zeros.")
  private List<String> on = new ArrayList<>();

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "inner (the default), left, right, full, semi or anti.")
  private JoinType type = JoinType.INNER;

  @Option(
      names = "--print-job",
      description =
          "Prints a job file for the same join, and runs nothing. Unlike this command, it blocks on"
              + " an empty table or no match at all.")
  private boolean printJob;

  @Mixin private final RunOptions options = new RunOptions();

  @Override
  public Exit run(Terminal terminal) throws IOException {
    String out = options.job.out();
    if (printJob) {
      terminal.out().print(printedJob(out == null ? "joined" : out, terminal));
      return Exit.DONE;
    }
    if (out != null) {
      return options.run(
          NAME,
          engine -> load(ownJob(out)),
          RunOptions.Runner.ONCE,
          terminal,
          (outcome, engine) -> summarise(outcome, true, terminal));
    }
    return options.run(
        NAME,
        engine -> load(ownJob(temporaryOutput(engine))),
        RunOptions.Runner.ONCE,
        terminal,
        (outcome, engine) -> {
          if (outcome.exit() == Exit.DONE) {
            print(outcome, engine, terminal);
          }
          summarise(outcome, false, terminal);
        });
  }

  private static void summarise(Outcome outcome, boolean kept, Terminal terminal) {
    new SummaryPrinter(terminal, outcome).print(kept);
    if (outcome.exit() == Exit.UNFIT_DATA) {
      terminal.say("Settings go in a job file. Add --print-job to get one for this join.");
    }
  }

  private JobSpec load(String text) {
    return options.job.fill(JobFile.of(NAME, text), HadoopOptions.locate("").base());
  }

  private static String temporaryOutput(Engine engine) {
    if (!engine.resources().isLocal()) {
      throw TagjoinException.wrongJob(
          "On YARN, 'join' needs --out DIR, since the cluster's tasks cannot write to this"
              + " machine.");
    }
    return "file://" + engine.scratch().resolve("out");
  }

  /** A command only warns of an empty table or of no match at all, since a person is watching. */
  private String ownJob(String out) {
    return jobText(
        left,
        right,
        out,
        "\n    checks: {min_rows: 0}",
        "\n    checks: {max_unmatched_left: 100%}");
  }

  /** No one watches a job file run, so it keeps the checks that block by default. */
  private String printedJob(String out, Terminal terminal) {
    JobSpec job = load(ownJob(out));
    // A job file's relative paths start from its own folder.
    String here = terminal.outIsIn(java.nio.file.Path.of("")) ? "" : options.currentFolder();
    BiFunction<String, Location, String> path =
        (written, filled) ->
            filled.prefix().isEmpty() && !filled.isStandardInput() ? here + written : written;
    String text =
        jobText(
            path.apply(left, job.tables().get(0).paths().get(0)),
            path.apply(right, job.tables().get(1).paths().get(0)),
            path.apply(out, job.output().path()),
            "",
            "");
    JobSpec unused = load(text);
    return text;
  }

  private String jobText(
      String leftPath, String rightPath, String out, String tableChecks, String joinChecks) {
    String params =
        options.job.params().entrySet().stream()
            .map(param -> Yaml.scalar(param.getKey()) + ": " + Yaml.scalar(param.getValue()))
            .collect(joining(", "));
    return String.join(
        "\n",
        "name: join" + (params.isEmpty() ? "" : "\nparams: {" + params + "}"),
        "tables:",
        "  left:",
        "    path: " + Yaml.scalar(leftPath) + tableChecks,
        "  right:",
        "    path: " + Yaml.scalar(rightPath) + tableChecks,
        "from: left",
        "joins:",
        "  - table: right",
        "    type: " + type,
        "    on: " + on.stream().map(Yaml::scalar).collect(joining(", ", "[", "]")) + joinChecks,
        "output:",
        "  path: " + Yaml.scalar(out),
        "");
  }

  /** Prints the parts as one file, with the header once. */
  private static void print(Outcome outcome, Engine engine, Terminal terminal) throws IOException {

    Path folder = requireNonNull(outcome.folder());
    ByteArrayOutputStream header = new ByteArrayOutputStream();
    new CsvParts(PartSettings.PLAIN_CSV, requireNonNull(outcome.report().output()).columns())
        .create(header, 0)
        .close();
    terminal.stream(
        stdout -> {
          header.writeTo(stdout);
          for (StoredFile part : outcome.report().files()) {
            if (!part.path().startsWith("_")) {
              try (InputStream in = Storage.of(folder, engine.conf()).open(part.in(folder))) {
                in.skipNBytes(header.size());
                IOUtils.copy(in, stdout, Block.TARGET_BYTES);
              }
            }
          }
        });
    if (terminal.out().checkError() && !terminal.outIsAPipe()) {
      throw TagjoinException.broken("%s", Terminal.CANNOT_PRINT);
    }
  }
}
