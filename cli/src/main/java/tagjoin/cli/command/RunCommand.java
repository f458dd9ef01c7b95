package tagjoin.cli.command;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tagjoin.api.RunOptions;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;

/** {@code tagjoin run}. */
@Command(
    description =
        "Runs every stage of a job. If an earlier run stopped part way, resumes from there.",
    footer = {
      "  tagjoin run conf/examples/emp-dept.yaml",
      "  tagjoin run nightly.yaml -p day=2026-01-31 --replace",
      "  tagjoin run nightly.yaml -p day=2026-01-29 --and-later",
      "  HADOOP_CONF_DIR=/etc/hadoop/conf tagjoin run nightly.yaml"
    })
public final class RunCommand implements Subcommand {
  @Parameters(paramLabel = "JOB.yaml", description = "The job file.")
  private String file = "";

  @Mixin private final RunFlags options = new RunFlags();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    return options.runFile(file, RunOptions.DEFAULT, terminal);
  }
}
