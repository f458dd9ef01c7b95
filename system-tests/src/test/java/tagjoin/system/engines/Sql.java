package tagjoin.system.engines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;

/** An engine that runs SQL. Hive and Spark live in Paris, so that a mistake about zones shows. */
interface Sql extends AutoCloseable {
  String PARIS = "-Duser.timezone=Europe/Paris";

  /** The rows, sorted, with '|' between values, NULL for null and \n for a line break. */
  List<String> run(String sql) throws Exception;

  @Override
  void close() throws IOException;

  static Sql hive() throws IOException {
    return shell("hive", "tagjoin.engines.HiveShell");
  }

  static Sql spark() throws IOException {
    return shell("spark", "tagjoin.engines.SparkShell");
  }

  /** Spark with Iceberg's runtime. */
  static Sql sparkWithIceberg(Map<String, String> settings) throws IOException {
    List<String> args =
        new ArrayList<>(
            List.of(
                PARIS,
                "-Dspark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions"));
    settings.forEach((name, value) -> args.add("-D" + name + "=" + value));
    args.add("tagjoin.engines.SparkShell");
    return shell(
        "spark",
        Engines.java(
                "spark-iceberg",
                Engines.classes("spark") + ":" + Engines.classPath("spark-iceberg"),
                args)
            .start());
  }

  private static Sql shell(String module, String mainClass) throws IOException {
    return shell(module, Engines.java(module, PARIS, mainClass).start());
  }

  private static Sql shell(String module, Process process) {
    BufferedReader answers = process.inputReader(UTF_8);
    return new Sql() {
      @Override
      public List<String> run(String sql) throws IOException {
        process.outputWriter(UTF_8).append(sql.replace('\n', ' ')).append('\n').flush();
        List<String> rows = new ArrayList<>();
        for (String line = answers.readLine(); !"OK".equals(line); line = answers.readLine()) {
          assertThat(line).as("%s on: %s", module, sql).isNotNull().doesNotStartWith("FAILED");
          if (line.startsWith("ROW ")) {
            rows.add(line.substring("ROW ".length()));
          }
        }
        return rows.stream().sorted().toList();
      }

      @Override
      public void close() {
        process.destroy();
      }
    };
  }

  static Sql duckDb() throws SQLException {
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    Connection connection = DriverManager.getConnection("jdbc:duckdb:", offline);
    return new Sql() {
      @Override
      public List<String> run(String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
          ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
          while (result != null && result.next()) {
            List<String> values = new ArrayList<>();
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
              values.add(
                  Objects.requireNonNullElse(result.getString(i), "NULL").replace("\n", "\\n"));
            }
            rows.add(String.join("|", values));
          }
        }
        return rows.stream().sorted().toList();
      }

      @Override
      public void close() throws IOException {
        try {
          connection.close();
        } catch (SQLException e) {
          throw new IOException(e);
        }
      }
    };
  }
}
