package tagjoin.cli.command;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tagjoin.api.JobPlan;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;

/** {@code tagjoin plan}. */
@Command(
    description = "Shows what a run would read and do. It writes nothing.",
    footer = {
      "  tagjoin plan nightly.yaml -p day=2026-01-31",
      "  tagjoin plan nightly.yaml -p day=2026-01-31 --ddl > table.sql"
    })
public final class PlanCommand implements Subcommand {
  @Parameters(paramLabel = "JOB.yaml", description = "The job file.")
  private String file = "";

  @Mixin private final JobFileOptions job = new JobFileOptions();

  @Option(names = "--replace", description = "Plans a run with --replace.")
  private boolean replace;

  @Option(
      names = "--ddl",
      description =
          "Prints only the CREATE TABLE statement for reading the output from Hive. If Hive cannot"
              + " read the output, says which settings to change.")
  private boolean ddl;

  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    JobPlan plan =
        hadoop.tagjoin(terminal.progress()).plan(job.read(file, hadoop.conf()).job(), replace);
    if (ddl) {
      plan.hiveTable().forEach(terminal::print);
      plan.readerWarnings().forEach(warning -> terminal.say("Warning: " + warning));
    } else {
      plan.lines().forEach(terminal::print);
    }
    return ExitCode.DONE;
  }
}
