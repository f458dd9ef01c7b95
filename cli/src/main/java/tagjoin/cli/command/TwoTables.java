package tagjoin.cli.command;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tagjoin.cli.export.Format;
import tagjoin.cli.terminal.SummaryPrinter;
import tagjoin.cli.terminal.Terminal;
import tagjoin.core.job.JobSpec;
import tagjoin.core.job.Location;
import tagjoin.core.job.TableSpec;
import tagjoin.core.jobfile.JobDraft;
import tagjoin.core.jobfile.JobFile;
import tagjoin.core.message.Exit;
import tagjoin.core.message.Message;
import tagjoin.core.plan.JoinStep;
import tagjoin.pipeline.keys.KeyGuesses;
import tagjoin.pipeline.receipts.LastRun;
import tagjoin.pipeline.receipts.Listing;
import tagjoin.validate.report.Report;

/**
 * The options that {@code join} and {@code diff} share, and their run. Each writes a job file in
 * memory and runs that, so a command and its job cannot differ.
 */
final class TwoTables {
  private static final String NAME = "the command";

  /** What a job is written for. */
  enum Purpose {
    /** To be run, for a result that is printed or goes to one file. */
    RESULT,
    /** To be run, for an output that is kept. */
    FOLDER,
    /** To be printed, and run later with no one watching. */
    JOB_FILE
  }

  /** What one of the two commands adds. */
  interface Kind {
    String name();

    boolean isOneToOne();

    /** Whether its {@link #result} is the parts, and so follows the settings under "output". */
    boolean printsItsOutput();

    /** Its own settings. */
    void addTo(JobDraft draft, Purpose purpose);

    /** Settings that add to the job as {@code --set} has left it. */
    default void complete(JobDraft draft, JobSpec job) {}

    /** What it prints, or writes to one file. */
    Listing result(JoinStep step, LastRun run) throws IOException;

    /** Has the last word on an output that was made. */
    default Exit conclude(Report report, Terminal terminal) {
      return Exit.DONE;
    }
  }

  @Option(
      names = "--on",
      split = ",",
      paramLabel = "KEY",
      description =
          "LEFT[=RIGHT][:HOW], where HOW is text, exact, number, date, or a chain of"
              + " ignore-accents, ignore-case, ignore-punctuation and ignore-leading-zeros. Without"
              + " it, likely keys are suggested.")
  private List<String> on = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description =
          "Any setting of the job, under tables.left, tables.right, joins.0 or output. A value in"
              + " brackets, braces or quotes is YAML.")
  private List<String> settings = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "csv, tsv, parquet or xlsx. By default that of --out's name, or else csv.")
  private @Nullable Format format;

  @Option(
      names = "--print-job",
      description =
          "Prints the job file that it stands for, and runs nothing. That job publishes a folder,"
              + " and blocks on an empty table.")
  private boolean printJob;

  @Mixin private final RunOptions options = new RunOptions();

  Exit run(String left, String right, Kind kind, Terminal terminal) throws IOException {
    Delivery delivery = new Delivery(options.job.out(), format, options.replace(), terminal);
    Drafts drafts = new Drafts(left, right, kind, delivery);
    if (printJob && drafts.hasAKey()) {
      terminal.out().print(drafts.printed(terminal));
      return Exit.DONE;
    }
    return options.run(
        NAME,
        engine -> {
          if (!drafts.hasAKey()) {
            JobSpec tables =
                load(drafts.draft(true).set("joins.0.on", "key"), delivery.folderToPrint());
            throw KeyHint.tell(new KeyGuesses(tables, kind.isOneToOne(), engine), terminal);
          }
          JobSpec job = load(drafts.complete(true), delivery.folder(engine));
          delivery.check(job, kind.printsItsOutput());
          return job;
        },
        RunOptions.Runner.ONCE,
        terminal,
        Message::forCommand,
        (outcome, engine) -> {
          try (delivery) {
            Optional<String> wrote = delivery.deliver(outcome, kind::result, engine);
            new SummaryPrinter(terminal, outcome, Message::forCommand)
                .print(delivery.keepsTheFolder());
            wrote.ifPresent(terminal::say);
          }
          return outcome.exit() == Exit.DONE
              ? kind.conclude(outcome.report(), terminal)
              : outcome.exit();
        });
  }

  private JobSpec load(JobDraft draft, String out) {
    return JobFile.of(NAME, draft.text())
        .toJob(HadoopOptions.locate("").base(), options.job.params(), HadoopOptions.locate(out));
  }

  /** The job of one command line. */
  private final class Drafts {
    private final String left;
    private final String right;
    private final Kind kind;
    private final Delivery delivery;

    Drafts(String left, String right, Kind kind, Delivery delivery) {
      this.left = left;
      this.right = right;
      this.kind = kind;
      this.delivery = delivery;
    }

    boolean hasAKey() {
      JobDraft draft = draft(true);
      return draft.joinHas("on") || draft.joinHas("as_of");
    }

    JobDraft complete(boolean watched) {
      JobDraft draft = draft(watched);
      kind.complete(draft, load(draft, delivery.folderToPrint()));
      return draft;
    }

    JobDraft draft(boolean watched) {
      JobDraft draft = new JobDraft().set("name", kind.name());
      if (!options.job.params().isEmpty()) {
        draft.set("params", options.job.params());
      }
      draft
          .set("tables.left.path", left)
          .set("tables.right.path", right)
          .set("from", "left")
          .set("joins.0.table", "right");
      draft.set("joins.0.type", "inner");
      if (!on.isEmpty()) {
        draft.set("joins.0.on", on);
      }
      // A person is watching, so an empty table or no match at all only warns.
      if (watched) {
        draft
            .set("tables.left.checks.min_rows", 0)
            .set("tables.right.checks.min_rows", 0)
            .set("joins.0.checks.max_unmatched_left", "100%");
      }
      draft.set("output.path", delivery.folderToPrint());
      kind.addTo(
          draft,
          !watched
              ? Purpose.JOB_FILE
              : delivery.keepsTheFolder() ? Purpose.FOLDER : Purpose.RESULT);
      delivery.addTo(draft);
      settings.forEach(draft::set);
      return draft;
    }

    /** A job file's relative paths start from its own folder. */
    String printed(Terminal terminal) {
      JobDraft draft = complete(false);
      String here = terminal.outIsIn(java.nio.file.Path.of("")) ? "" : options.currentFolder();
      BiFunction<String, Location, String> path =
          (written, filled) ->
              filled.prefix().isEmpty() && !filled.isStandardInput() ? here + written : written;
      JobSpec job = load(draft, delivery.folderToPrint());
      for (TableSpec table : job.tables()) {
        List<String> written = table.template().lines().toList();
        List<String> paths =
            IntStream.range(0, written.size())
                .mapToObj(i -> path.apply(written.get(i), table.paths().get(i)))
                .toList();
        draft.set("tables." + table.name() + ".path", paths.size() == 1 ? paths.get(0) : paths);
      }
      return draft
          .set("output.path", path.apply(delivery.folderToPrint(), job.output().path()))
          .text();
    }
  }
}
