package tagjoin.cli.command;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.jspecify.annotations.Nullable;
import tagjoin.runtime.Connectors;
import tagjoin.runtime.Engine;

/** Sets Hadoop up for a process that runs one command. */
final class HadoopStart {

  private static @Nullable Configuration site;

  private HadoopStart() {}

  /** Call this, or {@link #siteConfiguration}, before any other use of Hadoop. */
  static synchronized void turnOffMetrics() {
    if (!(DefaultMetricsSystem.instance() instanceof NoMetrics)) {
      DefaultMetricsSystem.setInstance(new NoMetrics());
    }
  }

  /** Returns Hadoop's own settings, which the first call loads. */
  static synchronized Configuration siteConfiguration() {
    if (site == null) {
      turnOffMetrics();

      // A JobConf also reads mapred-site.xml and yarn-site.xml.
      site = new JobConf();
      launcherSettings().forEach(site::set);
    }
    return new Configuration(site);
  }

  static Map<String, String> launcherSettings() {
    // Hadoop's own hook would close HDFS while an interrupted run still tidies up.
    Map<String, String> settings = new HashMap<>(Map.of("fs.automatic.close", "false"));
    for (String name : List.of(Engine.JOB_JAR, Connectors.CLASS_PATH)) {
      Optional.ofNullable(System.getProperty(name)).ifPresent(value -> settings.put(name, value));
    }
    return settings;
  }

  /**
   * No one reads the metrics of a single command, and publishing them starts the JVM's whole
   * management server.
   */
  private static final class NoMetrics extends MetricsSystemImpl {
    @Override
    public synchronized MetricsSystem init(String prefix) {
      return this;
    }
  }
}
