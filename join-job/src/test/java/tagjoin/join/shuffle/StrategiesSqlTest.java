package tagjoin.join.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.join.Rig;
import tagjoin.join.operator.HotKeys;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;
import tagjoin.spec.Strategy;

/**
 * The join's plain classes give DuckDB's rows and unmatched rows, for every type, kind and
 * strategy, in memory and from disk.
 */
class StrategiesSqlTest {
  private static final String REPEATS = ", checks: {cardinality: many-to-many}";
  private static final String NEXT_START =
      "(select min(later.s) from every_r later where later.k = r.k and later.s > r.s)";

  /** Each way in which a version can end, and the same condition in SQL. */
  private static final Map<String, String> ENDS =
      Map.of(
          "",
          "t < coalesce(" + NEXT_START + ", 999)",
          ", within: 4",
          "t <= s + 4 and t < coalesce(" + NEXT_START + ", 999)",
          ", before: e",
          "t < coalesce(e, 999)",
          ", through: e",
          "t <= coalesce(e, 999)");

  private static Connection duck;

  @TempDir Path scratch;

  /** How a join runs. Under {@code spills}, its right rows do not fit in a task's memory. */
  record Way(Strategy strategy, boolean spills) {}

  private static final List<Way> WAYS =
      List.of(
          new Way(Strategy.REPARTITION, false),
          new Way(Strategy.REPARTITION, true),
          new Way(Strategy.BUCKETED, false),
          new Way(Strategy.BUCKETED, true),
          new Way(Strategy.BROADCAST, false));

  @BeforeAll
  static void connect() throws SQLException {
    duck = DriverManager.getConnection("jdbc:duckdb:");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    duck.close();
  }

  static Stream<Arguments> everyTypeAndWay() {
    return Stream.of(JoinType.values())
        .flatMap(type -> WAYS.stream().map(way -> Arguments.of(type, way)));
  }

  static Stream<Arguments> everyTypeWayAndEnd() {
    return Stream.of(JoinType.INNER, JoinType.LEFT, JoinType.SEMI, JoinType.ANTI)
        .flatMap(
            type ->
                WAYS.stream()
                    .flatMap(
                        way ->
                            ENDS.keySet().stream()
                                .sorted()
                                .map(end -> Arguments.of(type, way, end))));
  }

  /** Each side has a hot key of its own, which a shuffle spreads over the reducers. */
  @ParameterizedTest
  @MethodSource("everyTypeAndWay")
  void equiJoin(JoinType type, Way way) throws Exception {
    Random random = new Random(Objects.hash(type.name(), way.toString()));
    List<String> left = rows(600, n -> (n == 0 ? "8" : key(random, 7, 10)) + "," + n);
    List<String> right = rows(400, n -> (n == 0 ? "7" : key(random, 8, 30)) + "," + n);
    table("l", "k, v", left);
    table("r", "k, w", right);
    // As in KeySample: a left row that is written alone is never copied.
    Side spread = type.writesPairs() ? Side.RIGHT : Side.LEFT;
    InMemoryJob job =
        job(
            "type: " + type + REPEATS,
            "k v",
            "k w",
            way,
            Rig.hot("7", Side.LEFT),
            Rig.hot("8", spread));

    job.run(left, right, List.of());

    assertAgrees(job, type, "l.k = r.k", "v", "w");
    assertThat(job.spilledRows > 0).isEqualTo(way.spills());
  }

  /** Versions overlap and tie, and some that {@code where} took out still end earlier ones. */
  @ParameterizedTest
  @MethodSource("everyTypeWayAndEnd")
  void asOfJoin(JoinType type, Way way, String end) throws Exception {
    Random random = new Random(Objects.hash(type.name(), way.toString(), end));
    List<String> left =
        rows(300, n -> key(random, 7, 10) + "," + orNull(random, random.nextInt(200)));
    IntFunction<String> version =
        n -> {
          int start = 10 + random.nextInt(180);
          return key(random, 7, 15)
              + ","
              + orNull(random, start)
              + ","
              + orNull(random, start + random.nextInt(12));
        };
    List<String> right = rows(240, version);
    List<String> filtered = rows(40, version);
    table("l", "k, t", left);
    table("r", "k, s, e", right);
    table("every_r", "k, s, e", Stream.concat(right.stream(), filtered.stream()).toList());
    InMemoryJob job =
        job(
            "type: " + type + REPEATS + ", as_of: {left: t, from: s" + end + "}",
            "k t",
            "k s e",
            way);

    job.run(left, right, filtered);

    assertAgrees(job, type, "l.k = r.k and t >= s and " + ENDS.get(end), "t", "s, ',', e");
    assertThat(job.spilledRows > 0).isEqualTo(way.spills());
  }

  /** A third of the keys are {@code hot}. The others lie among the 40 from {@code lowest} on. */
  private static String key(Random random, int hot, int lowest) {
    return orNull(random, random.nextInt(3) == 0 ? hot : lowest + random.nextInt(40));
  }

  private static String orNull(Random random, int value) {
    return random.nextInt(25) == 0 ? "" : "" + value;
  }

  private static List<String> rows(int count, IntFunction<String> row) {
    return IntStream.range(0, count).mapToObj(row).toList();
  }

  private InMemoryJob job(String join, String left, String right, Way way, HotKeys.HotKey... hot) {
    Function<String, List<Column>> columns =
        table ->
            Stream.of((table.equals("l") ? left : right).split(" "))
                .map(
                    name ->
                        name.equals("k")
                            ? Column.string(name)
                            : new Column(name, ColumnType.of(ColumnType.Kind.INTEGER)))
                .toList();
    return new InMemoryJob(
        Rig.settings(
            join, columns, way.strategy(), way.spills() ? 2000 : 1 << 24, InMemoryJob.TASKS, hot),
        scratch);
  }

  /**
   * {@code left} and {@code right} are each side's columns after the key, as arguments of SQL's
   * concat.
   */
  private void assertAgrees(InMemoryJob job, JoinType type, String on, String left, String right)
      throws SQLException {
    query(
        "create or replace table pairs as select l.rowid l_row, r.rowid r_row from l, r where "
            + on);
    String leftRow = "concat(k, ',', " + left + ")";
    String matched = "rowid in (select l_row from pairs)";
    assertThat(job.sinks.result.stream().sorted().toList())
        .isNotEmpty()
        .isEqualTo(
            query(
                switch (type) {
                  case SEMI -> "select " + leftRow + " from l where " + matched;
                  case ANTI -> "select " + leftRow + " from l where not " + matched;
                  case INNER, LEFT, RIGHT, FULL ->
                      "select concat(coalesce(l.k, r.k), ',', %s, ',', %s) from l %s join (pairs right join r on r_row = r.rowid) on l_row = l.rowid"
                          .formatted(left, right, type);
                }));
    assertThat(job.sinks.setAside.stream().sorted().toList())
        .isEqualTo(
            query(
                "select 'left ' || %s from l where not %s union all select concat('right ', k, ',', %s) from r where rowid not in (select r_row from pairs)"
                    .formatted(leftRow, matched, right)));
    assertThat(scratch).isEmptyDirectory();
  }

  private static void table(String name, String columns, List<String> rows) throws SQLException {
    String values =
        rows.stream()
            .map(
                row ->
                    Stream.of(row.split(",", -1))
                        .map(value -> value.isEmpty() ? "null" : value)
                        .collect(Collectors.joining(",", "(", ")")))
            .collect(Collectors.joining(","));
    query(
        "create or replace table %s as from (values %s) given(%s)"
            .formatted(name, values, columns));
  }

  /** Runs a statement, and returns the first column of its rows in sorted order. */
  private static List<String> query(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = duck.createStatement()) {
      if (statement.execute(sql)) {
        for (ResultSet result = statement.getResultSet(); result.next(); ) {
          rows.add(result.getString(1));
        }
      }
    }
    return rows.stream().sorted().toList();
  }
}
