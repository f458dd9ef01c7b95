package tagjoin.cli.command;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine.Option;
import tagjoin.api.ProgressListener;
import tagjoin.api.Tagjoin;
import tagjoin.cli.terminal.Terminal;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;

/** The options that say which Hadoop to use. */
public final class HadoopOptions {
  @Option(
      names = "-D",
      paramLabel = "KEY=VALUE",
      description = "A Hadoop setting, such as mapreduce.job.reduces=8.")
  private Map<String, String> settings = new LinkedHashMap<>();

  public Map<String, String> settings() {
    return settings;
  }

  /** For commands that only use the file system. */
  public Configuration conf() {
    Configuration conf = HadoopStart.siteConfiguration();
    settings.forEach(conf::set);
    return conf;
  }

  /**
   * Builds the API's entry point. Hadoop's site files come from the class path, to which the
   * launcher adds {@code HADOOP_CONF_DIR}.
   */
  Tagjoin tagjoin(ProgressListener listener) {
    HadoopStart.turnOffMetrics();
    Tagjoin.Builder builder = Tagjoin.builder().onProgress(listener);
    HadoopStart.launcherSettings().forEach(builder::hadoopSetting);
    settings.forEach(builder::hadoopSetting);
    return builder.build();
  }

  /** Opens an engine for the two tasks that run no job: cleaning up, and guessing a key. */
  Engine openEngine(Terminal terminal) throws IOException {
    return new Engine(
        HadoopStart.siteConfiguration(),
        settings,
        new Progress() {
          @Override
          public void say(String line) {
            terminal.say(line);
          }
        });
  }
}
