package tagjoin.cli.command;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tagjoin.api.Job;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;

/** The options that fill in a job file. */
public final class JobFileOptions {
  /**
   * A job in two forms: {@code job} for the API to run, and {@code spec} for the command to check
   * its own options against.
   */
  record Parsed(Job job, JobSpec spec) {}

  @Option(
      names = {"-p", "--param"},
      paramLabel = "NAME=VALUE",
      description = "Sets a parameter of the job.")
  private Map<String, String> params = new LinkedHashMap<>();

  @Option(
      names = "--out",
      paramLabel = "PATH",
      description =
          "Where the output goes. It overrides a job file's output.path or output.iceberg.")
  private @Nullable String out;

  @Option(
      names = "--work",
      paramLabel = "FOLDER",
      description =
          "Where the work for an Iceberg output goes, on a disk or HDFS. It overrides a job file's"
              + " output.work.")
  private @Nullable String work;

  /**
   * A job file is on this machine unless it is given as a URI, even where "/" means HDFS for data.
   */
  public static Path pathOf(String file, Configuration conf) throws IOException {
    return (file.startsWith("/")
            ? Location.fromCurrentFolder("file://" + file)
            : Location.fromCurrentFolder(file))
        .resolve(conf);
  }

  /** Whether an argument that may name a job file or a folder of outputs names a file. */
  static boolean isFile(String written, Configuration conf) throws IOException {
    Path path = pathOf(written, conf);
    return Storage.status(Storage.of(path, conf), path).filter(FileStatus::isFile).isPresent();
  }

  @Nullable String out() {
    if (out != null && out.isBlank()) {
      throw TagjoinException.wrongJob("--out is empty. Give a folder.");
    }
    return out;
  }

  Parsed read(String file, Configuration conf) throws IOException {
    Path path = pathOf(file, conf);
    String text = JobFile.textOf(file, path, conf);
    String given = out();
    Job job = jobOf(file, path, text, params, work);
    return new Parsed(
        given == null ? job : job.withOutput(given),
        JobFile.withLines(file, text)
            .toJob(
                path.getParent(),
                params,
                given == null ? null : Location.fromCurrentFolder(given),
                work == null ? null : Location.fromCurrentFolder(work)));
  }

  static Job jobOf(
      String file, Path path, String text, Map<String, String> params, @Nullable String work) {
    if (work != null && work.isBlank()) {
      throw TagjoinException.wrongJob("--work is empty. Give a folder.");
    }
    Job job = Job.parse(file, text).withBaseFolder(path.getParent().toUri()).withParams(params);
    return work == null ? job : job.withWork(work);
  }

  /** For a command whose output is never an Iceberg table. */
  void refuseWork() {
    if (work != null) {
      throw TagjoinException.wrongJob(
          "--work is for a job file whose output has 'iceberg'. Leave it out.");
    }
  }

  Map<String, String> params() {
    return params;
  }
}
