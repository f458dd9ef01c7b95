package tagjoin.cli.command;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tagjoin.api.Job;
import tagjoin.spec.yaml.JobFile;

/**
 * The nights that {@code history} and {@code trace} look at: those of a job file, or of a folder.
 */
final class NightsOptions {
  @Parameters(
      index = "0",
      paramLabel = "OUT|JOB.yaml",
      description = "A job file, or the folder that holds the job's dated outputs.")
  private String where = "";

  @Option(
      names = {"-p", "--param"},
      paramLabel = "NAME=VALUE",
      description = "Takes only the outputs whose run had this value of a parameter.")
  private Map<String, String> params = new LinkedHashMap<>();

  /** Calls {@code ofJob} if a job file was given, and {@code ofFolder} otherwise. */
  <T> T read(
      Configuration conf,
      Function<Job, T> ofJob,
      BiFunction<String, Map<String, String>, T> ofFolder)
      throws IOException {
    Path file = JobFileOptions.pathOf(where, conf);
    return JobFileOptions.isFile(where, conf)
        ? ofJob.apply(
            Job.parse(where, JobFile.textOf(where, file, conf))
                .withBaseFolder(file.getParent().toUri())
                .withParams(params))
        : ofFolder.apply(where, params);
  }
}
