package tagjoin.cli.oozie;

import picocli.CommandLine.Command;

/** {@code tagjoin oozie}. */
@Command(
    description = "Deploys a job to Oozie, and runs, schedules and reruns it there.",
    subcommands = {
      DeployCommand.class,
      SubmitCommand.class,
      ScheduleCommand.class,
      StatusCommand.class,
      RerunCommand.class,
      KillCommand.class
    },
    footer = {
      "  export OOZIE_URL=http://oozie.example.com:11000/oozie",
      "  tagjoin oozie deploy nightly.yaml --app /apps/nightly --data-root /data",
      "  tagjoin oozie submit --app /apps/nightly -p day=2026-01-31 --wait"
    })
public final class OozieCommand {}
