package tagjoin.cli.command;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tagjoin.api.RunOptions;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;

/** {@code tagjoin stage}. */
@Command(
    description =
        "Runs one stage, as a scheduler does. If an earlier stage is out of date, runs that again"
            + " first.",
    footer = {
      "  tagjoin stage ingest nightly.yaml -p day=2026-01-31",
      "  tagjoin stage join nightly.yaml -p day=2026-01-31"
    })
public final class StageCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "STAGE", description = "ingest, join, validate or publish.")
  private RunOptions.Stage stage = RunOptions.Stage.INGEST;

  @Parameters(index = "1", paramLabel = "JOB.yaml", description = "The job file.")
  private String file = "";

  @Mixin private final RunFlags options = new RunFlags();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    return options.runFile(file, RunOptions.DEFAULT.only(stage), terminal);
  }
}
