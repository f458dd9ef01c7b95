package tagjoin.cli.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Option;
import tagjoin.cli.terminal.Terminal;
import tagjoin.runtime.Engine;
import tagjoin.spec.Location;
import tagjoin.storage.Storage;

/** The options that say which Hadoop to use. */
public final class HadoopOptions {
  @Option(
      names = "-D",
      paramLabel = "KEY=VALUE",
      description = "A Hadoop setting, such as mapreduce.job.reduces=8.")
  private Map<String, String> settings = new LinkedHashMap<>();

  /** A path on the command line: a Hadoop URI, or one from the current folder. */
  public static Location locate(String written) {
    return new Location(Storage.local(Path.of("")), written);
  }

  public Map<String, String> settings() {
    return settings;
  }

  /** For commands that only use the file system. */
  public Configuration conf() {
    Configuration conf = new Configuration(HadoopStart.siteConfiguration());
    settings.forEach(conf::set);
    return conf;
  }

  /**
   * The site's files come from the class path, to which the launcher adds {@code HADOOP_CONF_DIR}.
   */
  public Engine openEngine(Terminal terminal) throws IOException {
    HadoopStart.expectJobs();
    return new Engine(HadoopStart.siteConfiguration(), settings, terminal.progress());
  }
}
