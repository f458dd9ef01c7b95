package tagjoin.cli.oozie;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tagjoin.cli.command.HadoopOptions;
import tagjoin.oozie.JobProperties;

/** The options that {@code submit} and {@code schedule} pass on to each run of the job. */
final class JobOptions {
  @Option(
      names = {"-p", "--param"},
      paramLabel = "NAME=VALUE",
      description = "Sets a parameter of the job file.")
  private Map<String, String> params = new LinkedHashMap<>();

  @Option(names = "--replace", description = "Allows replacing an output that tagjoin published.")
  private boolean replace;

  @Mixin private final HadoopOptions hadoop = new HadoopOptions();

  JobProperties addTo(JobProperties properties) {
    if (!hadoop.settings().isEmpty()) {
      properties.addPairs(JobProperties.SETTINGS, hadoop.settings());
    }
    return properties
        .addPairs(JobProperties.PARAMS, params)
        .set(JobProperties.REPLACE, replace ? "true" : null);
  }

  Configuration conf() {
    return hadoop.conf();
  }
}
