package tagjoin.cli.command;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tagjoin.api.Job;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.yaml.JobFile;

/**
 * Picks the outputs that {@code show}, {@code history}, {@code verify} and {@code trace} look at:
 * those of a job file, or of a folder.
 */
final class NightsOptions {
  static final String LABEL = "OUT|JOB.yaml";
  static final String HELP = "A job file, or the folder that holds the job's dated outputs.";

  @Option(
      names = {"-p", "--param"},
      paramLabel = "NAME=VALUE",
      description = "Takes only the outputs whose run had this value of a parameter.")
  private Map<String, String> params = new LinkedHashMap<>();

  @Option(
      names = "--work",
      paramLabel = "FOLDER",
      description = "For an Iceberg output, the --work of a run that stopped.")
  private @Nullable String work;

  /** Calls {@code ofJob} if {@code where} is a job file, and {@code ofFolder} otherwise. */
  <T> T read(
      String where,
      Configuration conf,
      Function<Job, T> ofJob,
      BiFunction<String, Map<String, String>, T> ofFolder)
      throws IOException {
    if (!JobFileOptions.isFile(where, conf)) {
      if (work != null) {
        throw TagjoinException.wrongJob(
            "--work needs a job file, and %s is none. Give the job file.", where);
      }
      return ofFolder.apply(where, params);
    }
    Path file = JobFileOptions.pathOf(where, conf);
    return ofJob.apply(
        JobFileOptions.jobOf(where, file, JobFile.textOf(where, file, conf), params, work));
  }

  /** The same, for a command that takes a folder as it is. */
  <T> T readWhole(
      String where, Configuration conf, Function<Job, T> ofJob, Function<String, T> ofFolder)
      throws IOException {
    return read(
        where,
        conf,
        ofJob,
        (folder, given) -> {
          if (!given.isEmpty()) {
            throw TagjoinException.wrongJob(
                "-p needs a job file, and %s is none. Give the job file, or one output's folder"
                    + " without -p.",
                folder);
          }
          return ofFolder.apply(folder);
        });
  }
}
