package tagjoin.cli.command;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.clean.Cleaner;
import tagjoin.runtime.Engine;
import tagjoin.runtime.ScratchFolder;
import tagjoin.spec.Location;

/** {@code tagjoin clean}. */
@Command(
    description =
        "Removes abandoned work folders. If a run with --replace crashed after moving the old"
            + " output aside, restores that output first.",
    footer = {
      "  tagjoin clean",
      "  tagjoin clean hdfs:///data/joined",
      "  tagjoin clean nightly.yaml -p day=2026-01-31"
    })
public final class CleanCommand implements Subcommand {
  @Parameters(
      arity = "0..*",
      paramLabel = "PATH",
      description =
          "An output, a job file, or a folder with outputs up to four levels down. By default the"
              + " current folder.")
  private List<String> paths = new ArrayList<>();

  @Mixin private final JobFileOptions job = new JobFileOptions();
  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    long scratch = ScratchFolder.removeAbandoned();
    try (Engine engine = hadoop.openEngine(terminal)) {
      Cleaner cleaner = new Cleaner(engine, terminal::say);
      for (String written :
          paths.isEmpty() ? List.of(Objects.requireNonNullElse(job.out(), ".")) : paths) {
        boolean isJob = JobFileOptions.isFile(written, engine.conf());
        Path path =
            (isJob
                    ? job.read(written, engine.conf()).spec().output().path()
                    : Location.fromCurrentFolder(written))
                .resolve(engine.conf());
        if (!cleaner.clean(path) && !isJob) {
          throw TagjoinException.wrongJob(
              "%s does not exist. Give an output, a job file, or a folder that holds outputs.",
              written);
        }
      }
      long freed = scratch + cleaner.freed();
      terminal.say(freed == 0 ? "Nothing to free." : "Freed " + Phrases.size(freed) + ".");
      return ExitCode.DONE;
    }
  }
}
