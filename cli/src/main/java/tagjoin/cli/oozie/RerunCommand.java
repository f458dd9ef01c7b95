package tagjoin.cli.oozie;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tagjoin.cli.command.AcceptOption;
import tagjoin.cli.command.HadoopOptions;
import tagjoin.cli.command.Subcommand;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.oozie.Coordinators;
import tagjoin.oozie.OozieServer;
import tagjoin.oozie.Rerun;
import tagjoin.oozie.Workflows;

/** {@code tagjoin oozie rerun}. */
@Command(
    name = "rerun",
    description =
        "Runs a workflow, or some of a coordinator's days, again with the job as it is deployed"
            + " now.",
    footer = {
      "  tagjoin oozie rerun 0000012-260131020000000-oozie-oozi-W --wait",
      "  tagjoin oozie rerun 0000003-260101020000000-oozie-oozi-C --date 2026-01-30..2026-01-31"
          + " --replace"
    })
final class RerunCommand implements Subcommand {
  @Parameters(paramLabel = "ID", description = "A workflow or a coordinator.")
  private String id = "";

  @Option(
      names = "--date",
      split = ",",
      paramLabel = "DATE",
      description = "For a coordinator: a day in its time zone, or FROM..TO.")
  private List<String> dates = new ArrayList<>();

  @Option(
      names = "--replace",
      description = "Allows replacing an output that is already published.")
  private boolean replace;

  @Option(
      names = "--and-later",
      description =
          "Replaces the day, and then redoes each later day that is published, in the same"
              + " workflow.")
  private boolean andLater;

  @Mixin private final AcceptOption accept = new AcceptOption();

  @Option(names = "--wait", description = "Shows each action's progress, and exits as 'run' would.")
  private boolean wait;

  @Mixin private final OozieOptions oozie = new OozieOptions();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    Rerun options = new Rerun(replace, andLater, accept.checks());
    OozieServer server = oozie.server();
    Configuration conf = new HadoopOptions().conf();
    if (Coordinators.isCoordinator(id) == dates.isEmpty()) {
      throw TagjoinException.wrongJob(
          "%s",
          dates.isEmpty()
              ? "Which days? Give --date DATE or --date FROM..TO."
              : "--date is for a coordinator, and this is a workflow.");
    }
    if (dates.isEmpty()) {
      Workflows workflows = new Workflows(server);
      workflows.rerun(id, options, conf);
      terminal.say("Rerunning " + id + ".");
      if (wait) {
        workflows.await(id, terminal::say);
      }
      return ExitCode.DONE;
    }
    Coordinators coordinators = new Coordinators(server);
    Map<LocalDate, String> days = coordinators.rerun(id, dates, options, conf);
    terminal.say(
        "Rerunning "
            + Phrases.some(days.keySet().stream().map(LocalDate::toString).toList())
            + ".");
    if (wait) {
      for (Map.Entry<LocalDate, String> day : days.entrySet()) {
        coordinators.await(day.getValue(), line -> terminal.say(day.getKey() + " " + line));
      }
    }
    return ExitCode.DONE;
  }
}
