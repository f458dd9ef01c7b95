package tagjoin.bench;

import org.apache.spark.sql.SparkSession;

/** Runs each argument in Spark SQL, which writes the formats that DuckDB does not. */
public final class SparkScript {
  private SparkScript() {}

  public static void main(String[] statements) {
    SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .getOrCreate();
    for (String statement : statements) {
      spark.sql(statement);
    }
    spark.stop();
  }
}
