package tagjoin.cli.command;

import java.io.Writer;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.crypto.KeyGenerator;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.jspecify.annotations.Nullable;
import tagjoin.runtime.Connectors;
import tagjoin.runtime.Engine;

/**
 * Loads Hadoop's configuration on another thread while the command line is parsed. The two take
 * about equally long.
 */
public final class HadoopStart {
  private static @Nullable CompletableFuture<Configuration> loading;

  private HadoopStart() {}

  public static void begin() {
    loading =
        CompletableFuture.supplyAsync(
            HadoopStart::load, task -> new Thread(task, "tagjoin start").start());
  }

  /** Waits for the loading, so that two threads never initialise Hadoop's classes at once. */
  static Configuration siteConfiguration() {
    return loading == null ? load() : loading.join();
  }

  /** Starts loading what submitting a job needs. Call it when a job will probably follow. */
  static void expectJobs() {
    if (loading != null) {
      CompletableFuture<Void> unused = loading.thenRunAsync(HadoopStart::loadForSubmitting);
    }
  }

  private static Configuration load() {
    DefaultMetricsSystem.setInstance(new NoMetrics());
    NamelessUser.logIn();
    // A JobConf also reads mapred-site.xml and yarn-site.xml.
    Configuration site = new JobConf();
    launcherSettings().forEach(site::set);
    return site;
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
   * The parts of Java that Hadoop needs to submit a job are slow to start, and a core is idle until
   * then.
   */
  private static void loadForSubmitting() {
    try {
      TransformerFactory.newInstance()
          .newTransformer()
          .transform(new DOMSource(), new StreamResult(Writer.nullWriter()));
      KeyGenerator.getInstance("HmacSHA1");
    } catch (TransformerException | NoSuchAlgorithmException hadoopsToReport) {
      // Hadoop will meet the same failure and report it, if it ever submits a job.
    }
  }

  /**
   * Turns Hadoop's metrics off. No one reads those of a single command, and publishing them starts
   * the JVM's whole management server.
   */
  private static final class NoMetrics extends MetricsSystemImpl {
    @Override
    public synchronized MetricsSystem init(String prefix) {
      return this;
    }
  }
}
