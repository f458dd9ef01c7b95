package tagjoin.cli.oozie;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tagjoin.common.message.TagjoinException;
import tagjoin.oozie.JobProperties;
import tagjoin.oozie.OozieServer;

/** The options of every Oozie command. Like Oozie's own command, they also take one dash. */
final class OozieOptions {
  private static final String DEFAULT_FILE = "job.properties";

  @Option(
      names = {"--oozie", "-oozie"},
      paramLabel = "URL",
      description = "The server. By default OOZIE_URL.")
  private @Nullable String url = System.getenv("OOZIE_URL");

  @Option(
      names = {"--auth", "-auth"},
      paramLabel = "TYPE",
      description = "simple or kerberos. By default OOZIE_AUTH, or whichever the server asks for.")
  private @Nullable String auth = System.getenv("OOZIE_AUTH");

  @Option(
      names = {"--config", "-config"},
      paramLabel = "FILE",
      description = "Oozie properties. By default job.properties, if it is in the current folder.")
  private @Nullable String config;

  @Option(names = "--app", paramLabel = "URI", description = "The deployed folder, on HDFS.")
  private @Nullable String app;

  JobProperties properties() throws IOException {
    Path file = Path.of(Objects.requireNonNullElse(config, DEFAULT_FILE));
    return (config != null || Files.exists(file) ? JobProperties.read(file) : new JobProperties())
        .set(JobProperties.APP, app);
  }

  OozieServer server() {
    if (url == null || url.isEmpty()) {
      throw TagjoinException.wrongJob(
          "Which Oozie? Set OOZIE_URL, or give --oozie http://host:11000/oozie.");
    }
    return new OozieServer(url, auth);
  }
}
