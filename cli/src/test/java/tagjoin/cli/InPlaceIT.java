package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.report.Report;

/** Joins from Parquet to Parquet, in which the left file is read in place. */
class InPlaceIT {
  private static final String LEFT =
      """
      select if(i % 97 = 0, null, i % 700) k, i id, 'c' || i % 5 colour, if(i % 7 = 0, null, md5(i::text)) note,
        (i / 8)::decimal(9,3) amount, date '2026-01-01' + (i % 300)::int sold from range(5000) t(i)
      """;
  private static final String RIGHT =
      "select 100 + i % 650 k, 'n' || i as name from range(700) t(i)";

  @TempDir Path folder;
  private Desk desk;
  @AutoClose private Duck duck;

  @BeforeEach
  void open() throws SQLException {
    desk = new Desk(folder);
    duck = new Duck();
  }

  private void write(String table, String select) throws SQLException {
    duck.execute("create or replace table %s as %s".formatted(table, select));
    duck.execute(
        "copy %s to '%s' (row_group_size 2048, compression uncompressed)"
            .formatted(table, desk.path(table + ".parquet")));
  }

  private void job(String left, String join) throws IOException {
    job(left, join, "format: parquet");
  }

  private void job(String left, String join, String output) throws IOException {
    desk.job(left, join, output)
        .put("job.yaml", Files.readString(desk.path("job.yaml")).replace(".csv", ".parquet"));
  }

  private void assertPublished(String sql) throws SQLException {
    String sorted = "select t::text from (%s) t order by 1";
    assertThat(duck.query(sorted.formatted("from '" + desk.path("out/part-*.parquet") + "'")))
        .isNotEmpty()
        .isEqualTo(duck.query(sorted.formatted(sql)));
  }

  /** The bytes of the left table's rows that ingest has copied. */
  private long copiedBytes() throws IOException {
    return desk.files("").stream()
        .filter(file -> file.toString().contains("/table-0/rows/"))
        .mapToLong(file -> file.toFile().length())
        .sum();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "inner | broadcast | name, a.*",
        "full | broadcast | a.k, id, colour, note, amount, sold, name",
        "semi | broadcast | a.*",
        "anti | broadcast | a.*",
        "full | bucketed | a.k, id, colour, note, amount, sold, name"
      })
  void rowsAndReceiptsAreThoseOfSql(String type, String strategy, String select) throws Exception {
    write("l", LEFT);
    write("r", RIGHT);
    job(
        "",
        "on: k, type: %s, strategy: %s".formatted(type, strategy),
        "format: parquet, select: [" + select + "]");
    desk.stage("ingest").exits(0);
    assertThat(copiedBytes()).isZero();
    desk.run("-Dmapreduce.job.reduces=2", "-Dmapreduce.input.fileinputformat.split.maxsize=90000")
        .exits(0)
        .says("ingest: up to date");

    assertPublished("select %s from l a %s join r on a.k = r.k".formatted(select, type));
    assertThat(
            desk.rows("out/_unmatched/b/left").stream()
                .map(row -> String.join(",", row.get(1), row.get(6), row.get(7))))
        .containsExactlyInAnyOrderElementsOf(
            duck.query(
                "select concat(id + 1, ',', note, ',', amount) from l anti join r using (k)"));
  }

  @Test
  void keptColumnsReachTheReceiptsWithoutBeingCopied() throws Exception {
    write("l", LEFT);
    write("r", RIGHT);
    job("keep: all", "on: k, type: left", "format: parquet, select: [k, name]");
    desk.stage("ingest").exits(0);
    assertThat(copiedBytes()).isZero();
    desk.run().exits(0);

    assertPublished("select k, name from l left join r using (k)");
    assertThat(desk.rows("out/_unmatched/b/left").stream().map(row -> row.get(6)))
        .containsExactlyInAnyOrderElementsOf(
            duck.query("select coalesce(note, '') from l anti join r using (k)"));
  }

  @Test
  void rowsThatWaitForTheFanOutLimitKeepTheirOtherColumns() throws Exception {
    write("l", "select * replace (if(id % 2000 = 5, -1, k) as k) from (" + LEFT + ")");
    write("r", "select -1 k, i from range(1200) t(i)");
    job("", "on: k, type: left, strategy: broadcast");
    desk.run().exits(0);

    assertPublished("from l left join r using (k)");
  }

  @Test
  void asOfJoinReadsItsTimeAndPassesTheRestThrough() throws Exception {
    write("l", LEFT);
    write(
        "r",
        "select i % 600 k, date '2026-01-20' + (i // 600 * 100)::int since from range(1800) t(i)");
    job("", "on: k, type: left, as_of: {left: sold, from: since}");
    desk.run().exits(0);

    assertPublished("select l.*, since from l asof left join r on l.k = r.k and sold >= since");
  }

  @Test
  void rowsFromARejectedOneOnAreCopied() throws Exception {
    write(
        "l",
        "select * replace (if(id = 4500, 'infinity'::date, sold) as sold) from (" + LEFT + ")");
    write("r", RIGHT);
    job("checks: {max_rejected: 1}", "on: k, type: left");
    desk.stage("ingest").exits(0);
    assertThat(copiedBytes()).isBetween(1L, 100_000L);
    desk.run().exits(0).says("l.parquet:4501");

    assertPublished("from (from l where id <> 4500) left join r using (k)");
    assertThat(desk.report().tables().get("a").records()).isEqualTo(5000);
  }

  @Test
  void datedFileHasTheDigestsThatItHasWhenItIsCopied() throws Exception {
    write("l", LEFT);
    write("r", RIGHT);
    job("checks: {fresh: true}", "on: k, type: left");
    desk.run().exits(0);
    List<Report.Input> inPlace = desk.report().tables().get("a").inputs();
    job("checks: {fresh: true}", "on: k, type: left", "format: csv");
    desk.run("--replace", "--accept", "a.fresh").exits(0);

    assertThat(inPlace.get(0).recordsDigest()).isNotNull();
    assertThat(desk.report().tables().get("a").inputs()).isEqualTo(inPlace);
  }

  @Test
  void damageInAColumnThatIngestDoesNotDecodeIsStillNamed() throws Exception {
    write("l", LEFT);
    write("r", RIGHT);
    String where =
        "select data_page_offset from parquet_metadata('%s') where path_in_schema = 'id'";
    int page = Integer.parseInt(duck.query(where.formatted(desk.path("l.parquet"))).get(1));
    byte[] bytes = Files.readAllBytes(desk.path("l.parquet"));
    Arrays.fill(bytes, page, page + 12, (byte) 0xFF);
    Files.write(desk.path("l.parquet"), bytes);
    job("", "on: k, type: left");

    desk.run().exits(3).says("l.parquet is cut short or damaged", "Nothing was published");
  }
}
