package tagjoin.runtime;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import tagjoin.storage.Storage;

/**
 * Sends to the cluster the jars in {@code HADOOP_CLASSPATH} that implement a file system such as
 * s3a.
 */
public final class Connectors {
  /** The launcher hands on {@code HADOOP_CLASSPATH} under this name. */
  public static final String CLASS_PATH = "tagjoin.connector.classpath";

  private static final String S3_ETAGS = "fs.s3a.etag.checksum.enabled";

  private static final String SENT_JARS = "tmpjars";

  private Connectors() {}

  /**
   * Turns on S3's ETags. Modification times are in whole seconds, so only the ETag shows that an
   * object was replaced within the same second.
   */
  static void configure(Configuration conf) {
    conf.setBoolean(S3_ETAGS, true);
  }

  /**
   * Sends all the jars with a job, if one of them is needed for its inputs. A cluster's own copies
   * come first.
   */
  static void sendFor(List<Path> inputs, Job job, Configuration conf) throws IOException {
    List<File> jars = jars(conf);
    Set<Class<?>> fileSystems = new HashSet<>();
    for (Path input : inputs) {
      fileSystems.add(Storage.of(input, conf).getClass());
    }
    if (fileSystems.stream().map(Connectors::jarOf).anyMatch(jars::contains)) {
      // Hadoop puts them all in one folder, and keeps the list in a setting that it splits at
      // commas.
      Map<String, String> byName = new LinkedHashMap<>();
      jars.forEach(
          jar -> byName.putIfAbsent(jar.getName(), jar.toURI().toString().replace(",", "%2C")));
      List<String> sent = new ArrayList<>(conf.getTrimmedStringCollection(SENT_JARS));
      sent.addAll(byName.values());
      job.getConfiguration().set(SENT_JARS, String.join(",", sent));
    }
  }

  private static List<File> jars(Configuration conf) throws IOException {
    List<File> jars = new ArrayList<>();
    for (String entry :
        Objects.requireNonNullElse(conf.getRaw(CLASS_PATH), "").split(File.pathSeparator, -1)) {
      File written = new File(entry);
      File[] files =
          written.getName().equals("*")
              ? written.getAbsoluteFile().getParentFile().listFiles()
              : new File[] {written};
      for (File file : files == null ? new File[0] : files) {
        if (file.isFile() && file.getName().endsWith(".jar")) {
          jars.add(file.getCanonicalFile());
        }
      }
    }
    return jars;
  }

  private static File jarOf(Class<?> type) {
    return new File(
        URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
