package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code plan --ddl}. Hive itself runs these statements in the system tests. */
class HiveTableTest {
  @TempDir Path folder;

  private Desk.Result ddl(String header, String left, String out, String output)
      throws IOException {
    Desk desk =
        new Desk(folder).put("l.csv", header + "\n").put("r.csv", "k\n").job(left, "on: k", output);
    return Desk.tagjoin("plan", desk.path("job.yaml"), "--ddl", "--out", desk.path(out));
  }

  @Test
  void foldersWithAValueAreThePartitionsAndHideAColumnOfTheirName() throws IOException {
    Desk.Result result =
        ddl(
            "k,Day,price,at",
            "types: {price: 'decimal(10,2)', at: timestamp}",
            "it's/land=fr/day=1",
            "format: parquet, timestamps: int96");

    assertThat(result.exits(0).says("column 'Day'", "folder's value").out())
        .isEqualTo(
            """
            CREATE EXTERNAL TABLE `test` (
              `k` STRING,
              `price` DECIMAL(10,2),
              `at` TIMESTAMP)
            PARTITIONED BY (`land` STRING, `day` STRING)
            STORED AS PARQUET
            LOCATION 'file:%s/it\\047s';
            -- Run this again after each new output.
            MSCK REPAIR TABLE `test`;
            """
                .formatted(folder));
  }

  @Test
  void csvHasItsHeaderSkippedAndNamesThatAreOnlyNames() throws IOException {
    assertThat(ddl("k,a`); drop,a b,a:b", "", "out", "delimiter: tab").exits(0).out())
        .contains(
            "`a_drop` STRING",
            "`a_b` STRING",
            "`file_a_b` STRING",
            "'separatorChar' = '\\011'",
            "skip.header.line.count");
    assertThat(ddl("k", "", "out", "header: false").exits(0).out())
        .doesNotContain("skip.header", "PARTITIONED")
        .endsWith("/out';\n");
  }

  @Test
  void everySettingInTheWayIsNamedAndNothingIsPrinted() throws IOException {
    assertThat(
            ddl(
                    "k,seen at",
                    "types: {seen at: timestamp}",
                    "Day=1",
                    "format: parquet, compression: zstd")
                .exits(2)
                .says("timestamps: int96", "as seen_at", "compression: gzip", "\"Day=1\"")
                .out())
        .isEmpty();
    ddl("k,\"two\nlines\"", "", "at=10:30", "").exits(2).says("header: false", "at=10:30");
    ddl("k", "", "out", "null_text: NA").exits(2).says("null_text");
    ddl("k", "", "out", "timestamps: int96").exits(2).says("is for Parquet");
  }
}
