package tagjoin.bench;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_set;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.size;

import java.io.File;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Spark's left join in local mode, with both unmatched counts from the same pass. Arguments: IN
 * OUT.
 */
public final class SparkPeer {
  private static final long BROADCAST_BYTES = 10 << 20;

  private SparkPeer() {}

  public static void main(String[] args) throws InterruptedException {
    SparkSession spark =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.ui.enabled", "false")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.sql.shuffle.partitions", 8)
            .config("spark.local.dir", args[1] + ".tmp")
            .config("spark.sql.warehouse.dir", args[1] + ".warehouse")
            .getOrCreate();
    Dataset<Row> left =
        read(spark, args[0] + "/left.csv", "empno ename job mgr hiredate sal comm deptno");
    Dataset<Row> right = read(spark, args[0] + "/right.csv", "key dname loc");
    Column matches = col("deptno").equalTo(col("key"));
    Column unmatchedLeft = count_if(col("key").isNull()).as("left");
    Observation counts = new Observation("counts");
    boolean small = new File(args[0], "right.csv").length() < BROADCAST_BYTES;
    Dataset<Row> joined =
        small
            ? left.join(broadcast(right), matches, "left")
                .observe(counts, unmatchedLeft, size(collect_set("key")).cast("long").as("right"))
            : left.withColumn("one", lit(true))
                .join(right.hint("shuffle_hash"), matches, "full")
                .observe(counts, unmatchedLeft, count_if(col("one").isNull()).as("right"))
                .filter(col("one").isNotNull())
                .drop("one");
    joined
        .drop("key")
        .write()
        .option("escape", "\"")
        .option("ignoreLeadingWhiteSpace", false)
        .option("ignoreTrailingWhiteSpace", false)
        .csv(args[1]);

    long observed = (Long) requireNonNull(counts.getAsJava().get("right"));
    System.out.println(
        counts.getAsJava().get("left") + " " + (small ? right.count() - observed : observed));
    spark.stop();
  }

  private static Dataset<Row> read(SparkSession spark, String file, String columns) {
    return spark
        .read()
        .option("header", true)
        .option("escape", "\"")
        .schema(columns.replace(" ", " string, ") + " string")
        .csv(file);
  }
}
