package tagjoin.cli.oozie;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tagjoin.cli.command.Subcommand;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Phrases;
import tagjoin.oozie.DeployedApp;
import tagjoin.oozie.JobProperties;
import tagjoin.oozie.OozieServer;
import tagjoin.oozie.Schedule;

/** {@code tagjoin oozie schedule}. */
@Command(
    name = "schedule",
    description =
        "Starts a coordinator that runs the job for each day once its inputs are flagged as done,"
            + " and prints its id.",
    footer =
        "  tagjoin oozie schedule --app /apps/nightly --start 2026-01-01T02:00 --timezone"
            + " Europe/Paris")
final class ScheduleCommand implements Subcommand {
  @Mixin private final OozieOptions oozie = new OozieOptions();

  @Option(
      names = "--start",
      paramLabel = "TIME",
      description = "The first run, as 2026-01-31 or 2026-01-31T02:00. One in the past backfills.")
  private @Nullable String start;

  @Option(
      names = "--end",
      paramLabel = "TIME",
      description =
          "The end of the schedule: no run is scheduled at or after this time. By default the year"
              + " 2100.")
  private @Nullable String end;

  @Option(
      names = "--timezone",
      paramLabel = "ZONE",
      description = "The zone of those times and of each run's date. By default UTC.")
  private @Nullable String timezone;

  @Option(
      names = {"--every", "--frequency"},
      paramLabel = "DAYS",
      description = "The days from one run to the next. By default 1.")
  private @Nullable String everyDays;

  @Option(
      names = "--timeout",
      paramLabel = "MINUTES",
      description =
          "How long a day waits for its inputs. By default 1440; -1 is the server's limit, usually"
              + " 60 days.")
  private @Nullable String timeout;

  @Option(
      names = "--done-flag",
      paramLabel = "NAME",
      description = "The file that marks an input's folder as complete. By default _SUCCESS.")
  private @Nullable String doneFlag;

  @Option(
      names = "--sla",
      paramLabel = "MINUTES",
      description =
          "Sends a mail if a day is not published this long after its scheduled time. It goes to"
              + " the address given to deploy --notify.")
  private @Nullable String sla;

  @Mixin private final JobOptions job = new JobOptions();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    OozieServer server = oozie.server();
    server.checkReady();
    JobProperties properties =
        job.addTo(oozie.properties())
            .set(JobProperties.START, start)
            .set(JobProperties.END, end)
            .set(JobProperties.TIMEZONE, timezone)
            .set(JobProperties.EVERY_DAYS, everyDays)
            .set(JobProperties.TIMEOUT_MINUTES, timeout)
            .set(JobProperties.DONE_FLAG, doneFlag)
            .set(JobProperties.SLA_MINUTES, sla);
    Schedule schedule = Schedule.of(DeployedApp.of(properties, job.conf()), properties, job.conf());
    if (properties.find(JobProperties.SLA_MINUTES).isPresent()) {
      server.checkWatchesSlas();
    }
    String id = server.start(schedule.properties());
    schedule.awaited().forEach(flag -> terminal.say("Each day waits for " + flag));
    terminal.print(id);
    int minutes = server.call(client -> client.getCoordJobInfo(id)).getTimeout();
    if (minutes
        != Integer.parseInt(schedule.properties().getProperty(JobProperties.TIMEOUT_MINUTES))) {
      terminal.say(
          "A day waits "
              + Phrases.count(minutes, "minute")
              + " at most, which is this server's limit"
              + " (oozie.service.coord.default.max.timeout).");
    }
    return ExitCode.DONE;
  }
}
