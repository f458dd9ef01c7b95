package tagjoin.cli.command;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tagjoin.api.RunOptions;
import tagjoin.api.RunResult;
import tagjoin.api.RunResult.Audience;
import tagjoin.api.Tagjoin;
import tagjoin.cli.terminal.HadoopLog;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.runtime.ScratchFolder;
import tagjoin.spec.Location;
import tagjoin.storage.Storage;

/**
 * The options that {@code run}, {@code stage}, {@code join} and {@code diff} share, and the running
 * itself.
 */
final class RunFlags {
  private static final String LOG = "hadoop.log";

  /**
   * What a command uses during a run. {@code scratch} is a private folder that lasts until the
   * command ends.
   */
  record Session(Tagjoin tagjoin, Configuration conf, java.nio.file.Path scratch) {}

  /** Supplies the job, once Hadoop is ready to read files. */
  interface JobSource {
    JobFileOptions.Parsed get(Session session) throws IOException;
  }

  /** Delivers the result while the scratch folder still exists, and gives the exit code. */
  interface Ending {
    ExitCode accept(RunResult result, Session session) throws IOException;
  }

  @Mixin final JobFileOptions job = new JobFileOptions();

  @Option(
      names = "--replace",
      description =
          "Allows replacing an output that tagjoin published, or the one file that join or diff"
              + " writes.")
  private boolean replace;

  @Option(
      names = "--and-later",
      description =
          "Replaces this night, and then redoes each later night in order, as a backfill"
              + " under 'carry' needs.")
  private boolean andLater;

  @Mixin private final AcceptOption accept = new AcceptOption();

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also writes the JSON report here, whatever the outcome.")
  private @Nullable String report;

  @Mixin final HadoopOptions hadoop = new HadoopOptions();

  boolean replace() {
    return replace;
  }

  /** The current folder as a job file would name it, with a slash at the end. */
  String currentFolder() {
    String folder = java.nio.file.Path.of("").toAbsolutePath().toString();
    boolean slashIsLocal = Storage.isLocal(Location.fromCurrentFolder("/").root(hadoop.conf()));
    return (slashIsLocal ? "" : "file://") + (folder.endsWith("/") ? folder : folder + "/");
  }

  ExitCode runFile(String file, RunOptions options, Terminal terminal) throws IOException {
    return run(
        file,
        session -> job.read(file, session.conf()),
        options,
        terminal,
        Audience.JOB_FILE,
        (result, session) -> {
          terminal.tell(result, Audience.JOB_FILE);
          return ExitCode.of(result.exitCode());
        });
  }

  /**
   * Runs a job, and writes the {@code --report} copy whatever the outcome. {@code name} is the job
   * file, or what stands for it in messages.
   */
  ExitCode run(
      String name,
      JobSource source,
      RunOptions options,
      Terminal terminal,
      Audience audience,
      Ending ending)
      throws IOException {

    Configuration conf = hadoop.conf();
    ReportCopy copy = new ReportCopy(report, conf);
    copy.forgetEarlierRun();
    try (Interruption interruption = new Interruption()) {
      try (ScratchFolder scratch = ScratchFolder.create();
          HadoopLog log = new HadoopLog(scratch.folder().resolve(LOG), terminal.verbose())) {
        Session session =
            new Session(
                hadoop.tagjoin(terminal.progress(interruption::hasCome)), conf, scratch.folder());
        JobFileOptions.Parsed parsed = source.get(session);
        copy.keepOutOf(parsed.spec().output().path());
        String out = job.out();
        if (out != null) {
          copy.keepOutOf(Location.fromCurrentFolder(out));
        }
        RunOptions flagged =
            options.replacing(replace).andLater(andLater).accepting(accept.checks());
        RunResult result =
            session.tagjoin().run(parsed.job(), flagged.withLog(scratch.folder().resolve(LOG)));
        ExitCode exit = ending.accept(result, session);
        copy.write(result);
        return exit;
      } catch (IOException | RuntimeException e) {
        RunResult result = RunResult.failedBeforeRunning(name, e);
        terminal.tell(result, audience);
        copy.write(result);
        return ExitCode.of(result.exitCode());
      }
    }
  }
}
