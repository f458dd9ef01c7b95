package tagjoin.engines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator.RecordWriter;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat;
import org.apache.hadoop.hive.ql.io.orc.OrcSerde;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat;
import org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe;
import org.apache.hadoop.hive.ql.processors.CommandProcessorResponse;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;

/**
 * Runs each line of its input in Hive, and answers with the rows and then OK or FAILED. Hive 3
 * cannot start a job on Java 17, so in place of INSERT there is {@code WRITE FILE NAMES TYPES
 * ROW;ROW}.
 */
public final class HiveShell {
  private HiveShell() {}

  /** Hive 3 takes it for granted that its class loader is a URLClassLoader, as on Java 8. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    List<URL> entries = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      entries.add(Path.of(entry).toUri().toURL());
    }
    ClassLoader loader =
        new URLClassLoader(entries.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    loader.loadClass(HiveShell.class.getName()).getMethod("serve").invoke(null);
    System.exit(0);
  }

  public static void serve() throws IOException, SerDeException {
    HiveConf conf = settings(Path.of("").toAbsolutePath());
    SessionState.start(conf);
    try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      for (String sql = in.readLine(); sql != null; sql = in.readLine()) {
        String[] words = sql.split(" ", 5);
        System.out.println(
            words[0].equals("WRITE")
                ? write(conf, words[1], words[2], words[3], words[4])
                : answer(conf, sql));
      }
    }
  }

  static HiveConf settings(Path home) {
    HiveConf conf = new HiveConf();
    conf.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:hive;create=true");
    conf.set("datanucleus.schema.autoCreateAll", "true");
    conf.set("hive.metastore.schema.verification", "false");
    conf.set("hive.cbo.enable", "false");

    for (String folder :
        List.of(
            "hive.metastore.warehouse.dir",
            "hive.exec.scratchdir",
            "hive.exec.local.scratchdir",
            "hive.downloaded.resources.dir")) {
      conf.set(folder, home.resolve(folder).toString());
    }
    return conf;
  }

  private static String answer(HiveConf conf, String sql) {
    try (Driver driver = new Driver(conf)) {
      CommandProcessorResponse response = driver.run(sql);
      if (response.getResponseCode() != 0) {
        return "FAILED " + response.getErrorMessage().replace('\n', ' ');
      }
      List<String> rows = new ArrayList<>();
      driver.setMaxRows(Integer.MAX_VALUE);
      driver.getResults(rows);
      return rows.stream()
              .map(row -> "ROW " + row.replace('\t', '|').replace("\n", "\\n") + "\n")
              .collect(joining())
          + "OK";
    } catch (IOException | RuntimeException e) {
      return "FAILED " + e.toString().replace('\n', ' ');
    }
  }

  /**
   * What an INSERT into a Parquet or an ORC table does with its rows. Their values come with '|'
   * between.
   */
  private static String write(HiveConf conf, String file, String names, String types, String rows)
      throws IOException, SerDeException {
    Properties table = new Properties();
    table.putAll(Map.of("columns", names, "columns.types", types, "field.delim", "|"));
    LazySimpleSerDe text = new LazySimpleSerDe();
    text.initialize(conf, table);
    boolean isOrc = file.endsWith(".orc");
    AbstractSerDe stored = isOrc ? new OrcSerde() : new ParquetHiveSerDe();
    stored.initialize(conf, table);
    HiveOutputFormat<?, ?> format = isOrc ? new OrcOutputFormat() : new MapredParquetOutputFormat();
    RecordWriter writer =
        format.getHiveRecordWriter(
            new JobConf(conf), new org.apache.hadoop.fs.Path(file), null, false, table, null);
    for (String row : rows.split(";", -1)) {
      writer.write(stored.serialize(text.deserialize(new Text(row)), text.getObjectInspector()));
    }
    writer.close(false);
    return "OK";
  }
}
