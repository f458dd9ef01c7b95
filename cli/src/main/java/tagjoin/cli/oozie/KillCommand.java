package tagjoin.cli.oozie;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tagjoin.cli.command.Subcommand;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.oozie.Coordinators;

/** {@code tagjoin oozie kill}. */
@Command(
    name = "kill",
    description = "Kills a workflow or a coordinator, and the MapReduce jobs that it is running.",
    footer = "  tagjoin oozie kill 0000012-260131020000000-oozie-oozi-W")
final class KillCommand implements Subcommand {
  @Parameters(paramLabel = "ID", description = "A workflow or a coordinator.")
  private String id = "";

  @Mixin private final OozieOptions oozie = new OozieOptions();

  @Override
  public ExitCode run(Terminal terminal) {
    String kind = Coordinators.isCoordinator(id) ? "coordinator" : "workflow";
    oozie.server().kill(id);
    terminal.say("Killed the " + kind + " " + id + ". Outputs that it had published are kept.");
    return ExitCode.DONE;
  }
}
