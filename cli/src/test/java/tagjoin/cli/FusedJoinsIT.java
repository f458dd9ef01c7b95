package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.common.json.Json;
import tagjoin.report.Report;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;

/**
 * Joins that run in one pass give SQLite's rows, and the same report and receipts as when each is a
 * job of its own.
 */
class FusedJoinsIT {
  private static final List<String> TABLES = List.of("a", "b", "c", "d");

  @TempDir Path folder;
  private Desk desk;
  @AutoClose private Sqlite sql;

  @BeforeEach
  void open() throws SQLException {
    desk = new Desk(folder);
    sql = new Sqlite();
  }

  /** Each has the key k, a number of its own, and a key that later joins may use. */
  private void tables(Random random) throws Exception {
    for (String name : TABLES) {
      List<List<String>> rows =
          IntStream.range(0, name.equals("a") ? 400 : 40)
              .mapToObj(n -> List.of(key(random), "" + n, key(random)))
              .toList();
      desk.put(name + ".csv", List.of("k", name + "n", name + "k"), rows);
      sql.table(name, List.of("k", name + "n", name + "k"), rows);
    }
  }

  private static String key(Random random) {
    return random.nextInt(15) == 0
        ? ""
        : (random.nextInt(10) == 0 ? "X" : "x") + random.nextInt(30);
  }

  private void job(String joins, String more) throws IOException {
    desk.put(
        "job.yaml",
        "tables: {a: {path: a.csv}, b: {path: b.csv%s}, c: {path: c.csv}, d: {path: d.csv}}\nfrom: a\njoins: [%s]\noutput: {path: out}\n"
            .formatted(more, joins));
  }

  static Stream<Arguments> everyPairOfTypes() {
    JoinType[] types = JoinType.values();
    return IntStream.range(0, 36)
        .mapToObj(
            i -> Arguments.of(List.of(types[i / 6], types[i % 6], types[(i + i / 6) % 6]), i));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("everyPairOfTypes")
  void chainOfAnyTypesGivesSqlsRowsAndCounts(List<JoinType> types, int seed) throws Exception {
    Random random = new Random(seed);
    tables(random);
    List<String> joins = new ArrayList<>();
    List<String> keys = new ArrayList<>(List.of("k", "ak"));
    List<Long> counts = new ArrayList<>();
    String soFar = "a";
    for (int i = 0; i < types.size(); i++) {
      String right = TABLES.get(i + 1);
      String key = keys.get(random.nextInt(keys.size()));
      // With one name on both sides the key is merged.
      String other = key.equals("k") ? "k" : right + "k";
      joins.add(
          "{table: %s, type: %s, on: [%s=%s], checks: {max_unmatched_left: 100%%}}"
              .formatted(right, types.get(i), key, other));
      String partner = "exists (select 1 from %s r where r.%s = l.%s)".formatted(right, other, key);
      counts.add((long) sql.query("select 1 from " + soFar + " l where not " + partner).size());
      counts.add(
          (long)
              sql.query(
                      "select 1 from %s r where not exists (select 1 from %s l where r.%s = l.%s)"
                          .formatted(right, soFar, other, key))
                  .size());
      sql.execute(
          "create table j%d as select * from %s l ".formatted(i, soFar)
              + switch (types.get(i)) {
                case SEMI -> "where " + partner;
                case ANTI -> "where not " + partner;
                case INNER, LEFT, RIGHT, FULL ->
                    types.get(i)
                        + (key.equals("k")
                            ? " join %s using (k)".formatted(right)
                            : " join (select k %1$s_k, %1$sn, %1$sk from %1$s) on %2$s = %3$s"
                                .formatted(right, key, other));
              });
      soFar = "j" + i;
      counts.add((long) sql.query("select 1 from " + soFar).size());
      if (types.get(i).writesPairs()) {
        keys.add(right + "k");
        keys.removeIf(name -> name.equals("k") && !key.equals("k"));
      }
    }
    job(String.join(", ", joins), "");
    desk.run("-Dmapreduce.input.fileinputformat.split.maxsize=2500")
        .exits(0)
        .says("join b and 2 more:", "validate b and 2 more:");

    assertThat(desk.lines("out")).isEqualTo(sql.query("select * from " + soFar));
    assertThat(
            desk.report().joins().stream()
                .flatMap(
                    join ->
                        Stream.of(
                            join.left().unmatched(), join.right().unmatched(), join.outputRows())))
        .isEqualTo(counts);
    if (seed % 4 == 0) {
      isTheSameJobByJob();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a compare ends a pass | ''                       | compare: [an=cn], checks: {cardinality: many-to-one}, type: left | join b and 1 more:
          filtered partners     | ', where: {bk: [x1, x2, x3, x4, x5, x6, x7, x8]}' | type: full                         | join b and 2 more:
          unique rows           | ', unique: {by: [k], latest: bn}, types: {bn: integer}' | type: right                 | join b and 2 more:
          a shuffle between     | ''                       | type: left, strategy: repartition                                | join b:
          """)
  void otherSettingsGiveWhatTheyDoJobByJob(
      String name, String table, String middle, String firstJob) throws Exception {
    tables(new Random(name.hashCode()));
    desk.put("c.csv", "k,cn,ck\nx1,1,x2\nx2,5,x3\nX3,7,\nnone,1,x4\n");
    job(
        "{table: b, type: full, on: [k]}, {table: c, on: [k], %s}, {table: d, type: left, on: [ck=dk]}"
            .formatted(middle),
        table);
    desk.run().exits(0).says(firstJob);
    isTheSameJobByJob();
  }

  @Test
  void tablesThatDoNotFitTogetherStartAnotherPass() throws Exception {
    tables(new Random(1));
    job(
        "{table: b, type: left, on: [k]}, {table: c, type: left, on: [k]}, {table: d, type: left,"
            + " on: [k]}",
        "");
    int cores = Math.max(1, Runtime.getRuntime().availableProcessors());
    desk.run("-Dtagjoin.task.memory=" + 12_000 / cores)
        .exits(0)
        .says("join b and 1 more:", "join d:");
    isTheSameJobByJob();
  }

  private void isTheSameJobByJob() throws IOException {
    List<Object> inOnePass = outcome();
    FileUtils.deleteDirectory(desk.path("out").toFile());
    desk.run("-Dmapreduce.job.reduces=2").exits(0).neverSays("more:");
    assertThat(outcome()).isEqualTo(inOnePass);
  }

  private List<Object> outcome() throws IOException {
    List<Object> all = new ArrayList<>(List.of(desk.lines("out")));
    for (Report.Join join : desk.report().joins()) {
      all.addAll(List.of(Json.write(join.left()), Json.write(join.right()), join.outputRows()));
      for (Side side : Side.BOTH) {
        all.add(desk.lines("out/_unmatched/" + join.table() + "/" + side));
      }
    }
    return all;
  }

  @Test
  void passThatWasJoinedInMoreMemoryIsRedone() throws Exception {
    tables(new Random(1));
    job(
        "{table: b, type: left, on: [k]}, {table: c, type: left, on: [k]}, {table: d, on: [k]}",
        "");
    desk.stage("ingest").exits(0);
    desk.stage("join").exits(0);
    desk.run("-Dtagjoin.task.memory=100")
        .exits(0)
        .says("starting again with one join or rule at a time", "join b:", "join c:");
  }

  @Test
  void adviceNamesItsJoin() throws Exception {
    tables(new Random(1));
    job(
        "{table: b, type: left, on: [k]}, {table: c, type: left, on: [k]}, {table: d, type: semi,"
            + " on: [k]}",
        "");

    desk.run().exits(0);

    assertThat(desk.report().warnings())
        .anyMatch(line -> line.matches("Join with c: c has \\d+ repeated keys\\..*"));
  }
}
