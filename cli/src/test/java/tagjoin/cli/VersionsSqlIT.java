package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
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

/** Random histories give what DuckDB gives, whatever the strategy and the memory. */
class VersionsSqlIT {
  private static final List<String> SPREAD =
      List.of("-Dmapreduce.job.reduces=3", "-Dtagjoin.task.memory=60000");

  @TempDir Path folder;
  private Desk desk;
  @AutoClose private Duck duck;

  @BeforeEach
  void open() throws SQLException {
    desk = new Desk(folder);
    duck = new Duck();
  }

  private void table(String name, String columns, int rows, IntFunction<String> row)
      throws Exception {
    String header = columns.replaceAll(" \\w+(,|$) ?", "$1");
    desk.put(
        name + ".csv",
        IntStream.range(0, rows)
            .mapToObj(row)
            .collect(Collectors.joining("\n", header + "\n", "\n")));
    duck.execute(
        "create table %1$s (%2$s); copy %1$s from '%3$s' (header)"
            .formatted(name, columns, desk.path(name + ".csv")));
  }

  private static String key(Random random) {
    return random.nextInt(30) == 0
        ? ""
        : random.nextInt(3) == 0 ? "hot" : "k" + random.nextInt(150);
  }

  private void run(boolean spread) {
    desk.run(spread ? SPREAD.toArray() : new Object[0]).exits(0);
  }

  /** Each receipt as "reason,n", where n is the row's first column. */
  private List<String> receipts(String under, int first) throws IOException {
    return desk.rows("out/" + under).stream()
        .map(row -> row.get(2) + "," + row.get(first))
        .toList();
  }

  static Stream<Arguments> asOfJoins() {
    List<String> ends = List.of("", ", within: 3 days", ", before: stop", ", through: stop");
    List<String> strategies = List.of("broadcast", "bucketed", "repartition", "bucketed");
    List<String> types = List.of("left", "inner", "semi", "left", "anti");
    return IntStream.range(0, 20)
        .mapToObj(
            seed ->
                Arguments.of(
                    seed,
                    ends.get(seed / 5),
                    types.get(seed % 5),
                    strategies.get(seed % 4),
                    seed % 4 > 1));
  }

  /** Spans overlap and tie, and both sides are filtered. */
  @ParameterizedTest
  @MethodSource("asOfJoins")
  void asOfGivesTheRowsAndReasonsOfAJoinOnARange(
      int seed, String end, String type, String strategy, boolean spread) throws Exception {
    Random random = new Random(seed);
    LocalDate first = LocalDate.of(2026, 1, 1);
    table(
        "l",
        "n int, k text, t timestamp, live text",
        1500,
        n ->
            String.join(
                ",",
                "" + n,
                key(random),
                random.nextInt(30) == 0
                    ? ""
                    : first.plusDays(random.nextInt(400))
                        + List.of(" 00:00:00", " 12:30:00", " 23:59:59.999999")
                            .get(random.nextInt(3)),
                random.nextInt(5) == 0 ? "no" : "yes"));
    table(
        "r",
        "m int, k text, start date, stop date, live text",
        900,
        m -> {
          LocalDate start = first.plusDays(20 + random.nextInt(360));
          return String.join(
              ",",
              "" + m,
              key(random),
              random.nextInt(30) == 0 ? "" : "" + start,
              random.nextInt(60) == 0 ? "" : "" + start.plusDays(random.nextInt(12)),
              random.nextInt(5) == 0 ? "no" : "yes");
        });
    desk.put(
        "job.yaml",
        """
        tables:
          a: {path: l.csv, types: {t: timestamp}, where: {live: [yes]}}
          b: {path: r.csv, types: {start: date, stop: date}, where: {live: [yes]}, keep: [m]}
        from: a
        joins: [{table: b, type: %s, on: k, as_of: {left: t, from: start%s}, strategy: %s, checks: {cardinality: many-to-many}}]
        output: {path: out, select: [n%s]}
        """
            .formatted(type, end, strategy, type.matches("semi|anti") ? "" : ", m"));
    String next =
        "(select min(later.start) from r later where later.k = r.k and later.start > r.start)";
    String until =
        end.contains("before")
            ? "stop"
            : end.contains("through")
                ? "stop + 1"
                : end.isEmpty() ? next : "least(start + 4, " + next + ")";
    duck.execute(
        """
        create table held as select n, m, l.live = 'yes' left_live, spans.live = 'yes' right_live
        from l join (select *, coalesce(%s, date '9999-01-01') until from r) spans on l.k = spans.k and t >= start and t < until;
        create view pairs as from held where left_live and right_live;
        create view lonely as from l where live = 'yes' and n not in (select n from pairs)
        """
            .formatted(until));

    run(spread);

    String pairs = "select n || ',' || m from pairs";
    assertThat(desk.lines("out"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            duck.query(
                Map.of(
                        "inner",
                        pairs,
                        "left",
                        pairs + " union all select n || ',' from lonely",
                        "semi",
                        "select distinct n from pairs",
                        "anti",
                        "select n from lonely")
                    .get(type)));
    assertThat(receipts("_unmatched/b/left", 3))
        .containsExactlyInAnyOrderElementsOf(
            duck.query(
                """
                select case when k is null or t is null then 'null_key'
                  when n in (select n from held) then 'partner_filtered'
                  when exists (from r where r.k = lonely.k and start <= t) then 'expired'
                  when exists (from r where r.k = lonely.k and start > t) then 'too_early'
                  else 'absent' end || ',' || n from lonely
                """));
    List<String> unused =
        duck.query(
            """
            select case when k is null or start is null then 'null_key'
              when m in (select m from held) then 'partner_filtered'
              when exists (from l where l.k = r.k and t is not null) then 'unused'
              else 'absent' end || ',' || m from r where live = 'yes' and m not in (select m from pairs)
            """);
    assertThat(receipts("_unmatched/b/right", 3)).containsExactlyInAnyOrderElementsOf(unused);
    Report.Join join = desk.report().joins().get(0);
    assertThat(join.right().reasons())
        .isEqualTo(
            unused.stream()
                .collect(
                    Collectors.groupingBy(row -> row.split(",", -1)[0], Collectors.counting())));
    assertThat(join.left().reasons())
        .isEqualTo(
            desk.rows("out/_unmatched/b/left").stream()
                .collect(Collectors.groupingBy(row -> row.get(2), Collectors.counting())));
    assertThat(join.spilledRows() > 0).isEqualTo(spread);
  }

  @ParameterizedTest
  @CsvSource({"1, false", "2, true"})
  void uniqueWhereAndAsOfGiveWhatQualifyAndAsofJoinDo(int seed, boolean spread) throws Exception {
    Random random = new Random(seed);
    List<String> sent = new ArrayList<>();
    table(
        "l",
        "k text, v double, band int, status text",
        4000,
        n -> {
          sent.add(
              n > 0 && random.nextInt(5) == 0
                  ? sent.get(random.nextInt(n))
                  : String.join(
                      ",",
                      key(random),
                      (n * 7919 % 4001 - 2000) + ".5",
                      "" + random.nextInt(1000),
                      List.of("open", "gone", "").get(random.nextInt(3))));
          return sent.get(n);
        });
    table("r", "low int, w text", 30, m -> (m * 37 % 30 * 30 + 50) + ",band " + m);
    desk.put(
        "job.yaml",
        """
        tables:
          a: {path: l.csv, types: {v: decimal, band: integer}, unique: {by: k, latest: v}, where: {status: {not: gone}, band: {through: 949.5}}}
          b: {path: r.csv, types: {low: integer}}
        from: a
        joins: [{table: b, type: left, as_of: {left: band, from: low}}]
        output: {path: out, select: [k, v, w]}
        """);
    duck.execute(
        "create view ranked as select *, row_number() over (partition by k order by v desc) place,"
            + " max(v) over (partition by k) top from l");

    run(spread);

    assertThat(desk.lines("out"))
        .containsExactlyInAnyOrderElementsOf(
            duck.query(
                """
                select concat(k, ',', v, ',', w)
                from (from ranked where (k is null or place = 1) and status is distinct from 'gone' and band <= 949.5)
                asof left join r on band >= low
                """));
    assertThat(receipts("_dropped/a", 5))
        .containsExactlyInAnyOrderElementsOf(
            duck.query(
                "select if(v = top, 'duplicate,', 'superseded,') || v from ranked where k is not"
                    + " null and place > 1"));
    Report.Table counts = desk.report().tables().get("a");
    assertThat(counts.rows() + counts.dropped() + counts.filtered())
        .isEqualTo(counts.read())
        .isEqualTo(4000);
    Desk.tagjoin("verify", desk.path("out")).exits(0);
  }
}
