package tagjoin.cli.oozie;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tagjoin.cli.command.HadoopOptions;
import tagjoin.cli.command.JobFileOptions;
import tagjoin.cli.command.Subcommand;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.oozie.DeployedApp;
import tagjoin.oozie.Deployer;
import tagjoin.oozie.JobProperties;
import tagjoin.runtime.Engine;
import tagjoin.storage.Storage;

/** {@code tagjoin oozie deploy}. */
@Command(
    name = "deploy",
    description =
        "Copies the job file, the job jar, workflow.xml and coordinator.xml to HDFS. A workflow"
            + " that is already running keeps the files that it started with.",
    footer = "  tagjoin oozie deploy nightly.yaml --app /apps/nightly --data-root /data")
final class DeployCommand implements Subcommand {
  @Parameters(paramLabel = "JOB.yaml", description = "The job file.")
  private String file = "";

  @Mixin private final OozieOptions oozie = new OozieOptions();

  @Option(
      names = "--data-root",
      paramLabel = "URI",
      description = "The folder that the job's relative paths start from.")
  private @Nullable String dataRoot;

  @Option(
      names = "--resource-manager",
      paramLabel = "HOST:PORT",
      description = "YARN's address. By default the one in HADOOP_CONF_DIR.")
  private @Nullable String resourceManager;

  @Option(
      names = "--date-param",
      paramLabel = "NAME",
      description =
          "The job parameter that gets each scheduled run's date. By default day, or else date.")
  private @Nullable String dateParam;

  @Option(
      names = "--date-format",
      paramLabel = "FORMAT",
      description = "The format of that date in paths. By default yyyy-MM-dd.")
  private @Nullable String dateFormat;

  @Option(
      names = "--notify",
      paramLabel = "ADDRESS",
      description =
          "The e-mail addresses to notify when a run fails, is blocked, or publishes with expired"
              + " rows or a warning from history, separated by commas.")
  private @Nullable String notify;

  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  @Override
  public ExitCode run(Terminal terminal) throws IOException {
    Configuration conf = hadoop.conf();
    JobProperties properties =
        oozie
            .properties()
            .set(JobProperties.DATA_ROOT, dataRoot)
            .set(JobProperties.RESOURCE_MANAGER, resourceManager)
            .set(JobProperties.DATE_PARAM, dateParam)
            .set(JobProperties.DATE_FORMAT, dateFormat)
            .set(JobProperties.NOTIFY, notify)
            .addPairs(JobProperties.SETTINGS, hadoop.settings());
    Path jar = Storage.local(java.nio.file.Path.of(System.getProperty(Engine.JOB_JAR)));
    DeployedApp app =
        new Deployer(properties, conf).deploy(file, JobFileOptions.pathOf(file, conf), jar);
    terminal.say(
        "Deployed " + file + ", with its data under " + app.get(JobProperties.DATA_ROOT) + ".");
    terminal.say("Run it with: tagjoin oozie submit --app " + app.path() + " --wait");
    terminal.print(app.path().toString());
    return ExitCode.DONE;
  }
}
