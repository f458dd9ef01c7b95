package tagjoin.engines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs each line of its input in Spark SQL, and answers with the rows and then OK or FAILED. */
public final class SparkShell {
  private SparkShell() {}

  public static void main(String[] args) throws IOException {
    try (SparkSession spark =
            SparkSession.builder()
                .master("local[1]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.sql.shuffle.partitions", 1)
                .getOrCreate();
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      in.lines().forEach(sql -> System.out.println(answer(spark, sql)));
    }
  }

  private static String answer(SparkSession spark, String sql) {
    StringBuilder answer = new StringBuilder();
    try {
      for (Row row : spark.sql(sql).collectAsList()) {
        answer.append("ROW ").append(textOf(row).replace("\n", "\\n")).append('\n');
      }
      return answer + "OK";
    } catch (Exception e) {
      return "FAILED " + e.toString().replace('\n', ' ');
    }
  }

  private static String textOf(Row row) {
    return IntStream.range(0, row.length())
        .mapToObj(i -> Objects.toString(row.get(i), "NULL"))
        .collect(joining("|"));
  }
}
