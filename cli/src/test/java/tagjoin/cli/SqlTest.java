package tagjoin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.report.Report;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;

/**
 * Random tables give what SQLite gives, whatever the type, the strategy, the reducers and the
 * memory.
 */
class SqlTest {
  private static final List<String> VALUES =
      List.of("a", "", "x,y", "say \"no\"", "two\nlines", " pad ", "北京", "😀", "NULL", "\\");

  @TempDir Path folder;
  private Desk desk;
  @AutoClose private Sqlite sql;

  @BeforeEach
  void open() throws SQLException {
    desk = new Desk(folder);
    sql = new Sqlite();
  }

  /** Rows are numbered by their line less one. {@code hot} is a key that a third of them share. */
  private void table(String name, int rows, String hot, Random random) throws Exception {
    List<String> header = List.of(name + "n", "k1", "k2", name + "v");
    List<List<String>> all = new ArrayList<>();
    for (int n = 0; n < rows; n++) {
      boolean isHot = hot != null && random.nextInt(3) == 0;
      String k1 =
          isHot
              ? hot
              : random.nextInt(20) == 0
                  ? ""
                  : List.of("", "a,", "é").get(random.nextInt(3)) + random.nextInt(60);
      String k2 = isHot ? "1" : List.of("1", "1", "01", ",1", "").get(random.nextInt(5));
      if (hot != null && n < 2) {
        k1 = List.of("7", "8").get(n);
        k2 = "1";
      }
      all.add(List.of(Integer.toString(n), k1, k2, VALUES.get(random.nextInt(VALUES.size()))));
    }
    desk.put(name + ".csv", header, all);
    sql.table(name, header, all);
  }

  private static String partnerIn(String other, String own) {
    return "exists (select 1 from %1$s where %1$s.k1 = %2$s.k1 and %1$s.k2 = %2$s.k2)"
        .formatted(other, own);
  }

  static Stream<Arguments> everyTypeAndStrategy() {
    return Arrays.stream(JoinType.values())
        .flatMap(
            type ->
                Stream.of(
                    Arguments.of(type, Strategy.REPARTITION, true),
                    Arguments.of(type, Strategy.BUCKETED, true),
                    Arguments.of(type, Strategy.BUCKETED, false),
                    Arguments.of(type, Strategy.BROADCAST, false)));
  }

  @ParameterizedTest(name = "{0} by {1}, spilling: {2}")
  @MethodSource("everyTypeAndStrategy")
  void givesSqlsRowsCountsAndUnmatchedRows(JoinType type, Strategy strategy, boolean spill)
      throws Exception {
    Random random = new Random(Objects.hash(type.name(), strategy.name(), spill));
    // Each side's hot key is rare on the other side, so that it is spread and some shards meet no
    // partner.
    table("l", 900, "7", random);
    table("r", 500, "8", random);
    desk.job(
        "",
        "type: %s, strategy: %s, on: [k1, k2], checks: {cardinality: many-to-many}"
            .formatted(type, strategy),
        "");
    desk.run(
            "-Dmapreduce.job.reduces=3",
            "-Dmapreduce.input.fileinputformat.split.maxsize=16000",
            "-Dtagjoin.task.memory=" + (spill ? 2000 : 100_000_000))
        .exits(0);

    assertThat(desk.lines("out"))
        .isEqualTo(
            sql.query(
                switch (type) {
                  case SEMI -> "select * from l where " + partnerIn("r", "l");
                  case ANTI -> "select * from l where not " + partnerIn("r", "l");
                  case INNER, LEFT, RIGHT, FULL ->
                      "select ln, k1, k2, lv, rn, rv from l " + type + " join r using (k1, k2)";
                }));
    Report.Join join = desk.report().joins().get(0);
    assertThat(join.spilledRows() > 0).as("spilled").isEqualTo(spill);
    long sent = join.reducerRows().stream().mapToLong(Long::longValue).sum();
    assertThat(sent > 900 + 500)
        .as("copied to spread a hot key")
        .isEqualTo(strategy != Strategy.BROADCAST);
    for (Side side : Side.BOTH) {
      String own = side.pick("l", "r");
      List<String> unmatched =
          sql.query("select * from " + own + " where not " + partnerIn(side.pick("r", "l"), own));
      Report.JoinSide counts = side.pick(join.left(), join.right());

      assertThat(
              desk.rows("out/_unmatched/b/" + side).stream()
                  .map(row -> String.join(",", row.subList(3, 7)))
                  .sorted())
          .isEqualTo(unmatched);
      assertThat(List.of(counts.unmatched(), counts.matched(), counts.nullKey()))
          .containsExactly(
              (long) unmatched.size(),
              (long) side.pick(900, 500) - unmatched.size(),
              (long) sql.query("select 1 from " + own + " where k1 is null or k2 is null").size());
    }
  }

  @ParameterizedTest
  @CsvSource({"full, full", "left, right", "right, inner", "inner, left"})
  void chainGivesSqlsRowsAndPointsAtTheFirstTablesLines(String first, String second)
      throws Exception {
    Random random = new Random(Objects.hash(first, second));
    for (String name : List.of("l", "r", "s")) {
      table(name, 150, null, random);
    }
    desk.put(
        "job.yaml",
        """
        tables: {l: {path: l.csv}, r: {path: r.csv}, s: {path: s.csv}}
        from: l
        joins: [{table: r, type: %s, on: [k1]}, {table: s, type: %s, on: [k1, r.k2=k2]}]
        output: {path: out, select: [sv, k1, l.k1 as a, rn, r.k1 as b, ln, s.k2, l.k2, sn]}
        """
            .formatted(first, second));
    desk.run().exits(0);

    String soFar =
        "(select ln, rn, k1, l.k1 a, r.k1 b, l.k2 lk2, r.k2 rk2 from l "
            + first
            + " join r using (k1)) j";
    assertThat(desk.lines("out"))
        .isEqualTo(
            sql.query(
                "select sv, coalesce(j.k1, s.k1), a, rn, b, ln, s.k2, lk2, sn from "
                    + soFar
                    + " "
                    + second
                    + " join s on j.k1 = s.k1 and rk2 = s.k2"));
    List<String> source = Files.readAllLines(desk.path("l.csv"));
    assertThat(desk.rows("out/_unmatched/s/left"))
        .filteredOn(row -> !row.get(3).isEmpty())
        .isNotEmpty()
        .allMatch(
            row ->
                row.get(0).equals("l.csv")
                    && source.get(Integer.parseInt(row.get(1)) - 1).startsWith(row.get(3) + ","));
  }

  @ParameterizedTest
  @CsvSource({"bucketed, l.csv, r.csv", "bucketed, r.csv, l.csv", "repartition, l.csv, r.csv"})
  void hotKeyAndNullKeysAreSpreadOverTheReducers(String strategy, String skewed, String even)
      throws IOException {
    desk.put(
        skewed,
        IntStream.range(0, 40_000)
            .mapToObj(i -> (i % 2 == 0 ? "0" : i % 4 == 1 ? "" : i) + ",a\n")
            .collect(joining("", "k,v\n", "")));
    desk.put(
        even, IntStream.range(0, 2000).mapToObj(i -> i + ",b\n").collect(joining("", "k,w\n", "")));
    desk.job("", "type: full, on: k, strategy: " + strategy, "")
        .run("-Dmapreduce.job.reduces=8")
        .exits(0);

    Report.Join join = desk.report().joins().get(0);
    assertThat(join.reducerRows()).hasSize(8).allMatch(rows -> rows < 1.2 * 42_000 / 8);
    assertThat(join.outputRows()).isEqualTo(40_000 + 2000 - 501);
  }

  @ParameterizedTest
  @CsvSource({
    "full, repartition, true",
    "left, bucketed, false",
    "full, broadcast, true",
    "inner, broadcast, false"
  })
  void nullsThatAreEqualMatchAsUnderSqlsIs(String type, String strategy, boolean both)
      throws Exception {
    Random random = new Random(Objects.hash(type, strategy));
    table("l", 400, "", random);
    table("r", 200, null, random);
    desk.job(
        "",
        "type: %s, strategy: %s, on: [{left: k1, nulls: equal}%s]"
            .formatted(type, strategy, both ? ", {left: k2, nulls: equal}" : ""),
        "select: [ln, rn]");

    desk.run("-Dmapreduce.job.reduces=3").exits(0);

    assertThat(desk.lines("out"))
        .isEqualTo(
            sql.query(
                "select ln, rn from l "
                    + type
                    + " join r on l.k1 is r.k1"
                    + (both ? " and l.k2 is r.k2" : "")));
  }
}
