package tagjoin.cli.command;

import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tagjoin.cli.terminal.HadoopLog;
import tagjoin.cli.terminal.SummaryPrinter;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.Exit;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.Outcome;
import tagjoin.pipeline.Pipeline;
import tagjoin.pipeline.RunSettings;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.runtime.Engine;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Stage;
import tagjoin.storage.Storage;

/**
 * The options that {@code run}, {@code stage}, {@code join} and {@code diff} share, and the running
 * itself.
 */
final class RunOptions {
  /** Makes the job, once Hadoop is there to read it. */
  interface JobSource {
    JobSpec get(Engine engine) throws IOException;
  }

  /** How much of the pipeline to run. */
  interface Runner {
    Runner EVERY_STAGE =
        (job, settings, engine) -> Pipeline.runUpTo(Stage.PUBLISH, job, settings, engine);

    /** For a command that has no job file, whose runs have nothing to do with each other. */
    Runner ONCE =
        (job, settings, engine) ->
            EVERY_STAGE.run(
                job, new RunSettings(settings.replace(), settings.accept(), false), engine);

    Outcome run(JobSpec job, RunSettings settings, Engine engine);
  }

  /**
   * Delivers the outcome while the engine's scratch folder still exists, and gives the exit code.
   */
  interface Ending {
    Exit accept(Outcome outcome, Engine engine) throws IOException;
  }

  @Mixin final JobFileOptions job = new JobFileOptions();

  @Option(
      names = "--replace",
      description =
          "Allows replacing an output that tagjoin published, or the one file that join or diff"
              + " writes.")
  private boolean replace;

  @Mixin private final AcceptOption accept = new AcceptOption();

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also writes the JSON report here, whatever the outcome.")
  private @Nullable String report;

  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  boolean replace() {
    return replace;
  }

  /** The current folder as a job file would name it, with a slash at the end. */
  String currentFolder() {
    String folder = java.nio.file.Path.of("").toAbsolutePath().toString();
    boolean slashIsLocal = Storage.isLocal(HadoopOptions.locate("/").root(hadoop.conf()));
    return (slashIsLocal ? "" : "file://") + (folder.endsWith("/") ? folder : folder + "/");
  }

  Exit runFile(String file, Runner runner, Terminal terminal) throws IOException {
    return run(
        file,
        engine -> job.read(file, engine.conf()),
        runner,
        terminal,
        Message::text,
        (outcome, engine) -> {
          new SummaryPrinter(terminal, outcome, Message::text).print(true);
          return outcome.exit();
        });
  }

  /** {@code name} is the job file, or what stands for it. */
  Exit run(
      String name,
      JobSource source,
      Runner runner,
      Terminal terminal,
      Function<Message, String> wording,
      Ending ending)
      throws IOException {
    ReportCopy copy = new ReportCopy(report, hadoop.conf());
    copy.forgetEarlierRun();
    try (Interruption interruption = new Interruption()) {
      try (Engine engine = hadoop.openEngine(terminal);
          HadoopLog log =
              new HadoopLog(engine.scratch().resolve(WorkFolder.LOG), terminal.verbose())) {
        interruption.cancels(engine);
        JobSpec spec = source.get(engine);
        copy.keepOutOf(spec.output().path());
        String out = job.out();
        if (out != null) {
          copy.keepOutOf(HadoopOptions.locate(out));
        }
        Outcome outcome = runner.run(spec, new RunSettings(replace, accept.checks(), true), engine);
        Exit exit = ending.accept(outcome, engine);
        copy.write(outcome.report());
        return exit;
      } catch (IOException | RuntimeException e) {
        Outcome outcome = Outcome.of(name, TagjoinException.from(e));
        new SummaryPrinter(terminal, outcome, wording).print(true);
        copy.write(outcome.report());
        return outcome.exit();
      }
    }
  }
}
