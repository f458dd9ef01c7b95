package tagjoin.cli.command;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tagjoin.common.message.TagjoinException;
import tagjoin.spec.JobSpec;
import tagjoin.spec.yaml.JobFile;

/** The options that fill in a job file. */
public final class JobFileOptions {
  @Option(
      names = {"-p", "--param"},
      paramLabel = "NAME=VALUE",
      description = "Sets a parameter of the job.")
  private Map<String, String> params = new LinkedHashMap<>();

  @Option(
      names = "--out",
      paramLabel = "PATH",
      description = "Where the output goes; with a job file, in place of output.path.")
  private @Nullable String out;

  /**
   * A job file is on this machine unless it is given as a URI, even where "/" means HDFS for data.
   */
  public static Path pathOf(String file, Configuration conf) throws IOException {
    return (file.startsWith("/")
            ? HadoopOptions.locate("file://" + file)
            : HadoopOptions.locate(file))
        .resolve(conf);
  }

  @Nullable String out() {
    if (out != null && out.isBlank()) {
      throw TagjoinException.wrongJob("--out is empty. Give a folder.");
    }
    return out;
  }

  JobSpec read(String file, Configuration conf) throws IOException {
    Path path = pathOf(file, conf);
    String given = out();
    return JobFile.read(file, path, conf)
        .toJob(path.getParent(), params, given == null ? null : HadoopOptions.locate(given));
  }

  Map<String, String> params() {
    return params;
  }
}
