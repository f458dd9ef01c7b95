package tagjoin.cli.oozie;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tagjoin.cli.command.AcceptOption;
import tagjoin.cli.command.Subcommand;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.oozie.DeployedApp;
import tagjoin.oozie.JobProperties;
import tagjoin.oozie.OozieServer;
import tagjoin.oozie.Workflows;
import tagjoin.spec.NameValues;

/** {@code tagjoin oozie submit}. */
@Command(
    name = "submit",
    description = "Starts the workflow once, and prints its id.",
    footer = "  tagjoin oozie submit --app /apps/nightly -p day=2026-01-31 --wait")
final class SubmitCommand implements Subcommand {
  @Mixin private final OozieOptions oozie = new OozieOptions();
  @Mixin private final JobOptions job = new JobOptions();

  @Mixin private final AcceptOption accept = new AcceptOption();

  @Option(names = "--wait", description = "Shows each action's progress, and exits as 'run' would.")
  private boolean wait;

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    OozieServer server = oozie.server();
    server.checkReady();
    JobProperties properties =
        job.addTo(oozie.properties())
            .set(
                JobProperties.ACCEPT,
                accept.checks().isEmpty() ? null : NameValues.encodeList(accept.checks()));
    String id =
        server.start(DeployedApp.of(properties, job.conf()).workflow(properties, job.conf()));
    terminal.print(id);
    if (wait) {
      new Workflows(server).await(id, terminal::say);
    }
    return ExitCode.DONE;
  }
}
