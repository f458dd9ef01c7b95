package tagjoin.cli.oozie;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tagjoin.cli.command.Subcommand;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.oozie.Coordinators;
import tagjoin.oozie.OozieServer;
import tagjoin.oozie.Workflows;

/** {@code tagjoin oozie status}. */
@Command(
    name = "status",
    description = "Shows a workflow's actions with their counts, or a coordinator's latest days.",
    footer = "  tagjoin oozie status 0000012-260131020000000-oozie-oozi-W")
final class StatusCommand implements Subcommand {
  @Parameters(paramLabel = "ID", description = "A workflow or a coordinator.")
  private String id = "";

  @Mixin private final OozieOptions oozie = new OozieOptions();

  @Override
  public ExitCode run(Terminal terminal) {
    OozieServer server = oozie.server();
    (Coordinators.isCoordinator(id)
            ? new Coordinators(server).describe(id)
            : new Workflows(server).describe(id))
        .forEach(terminal::print);
    return ExitCode.DONE;
  }
}
