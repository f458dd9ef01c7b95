package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.report.Report;

/** Random ledgers get the statuses, the differing cells and the totals that DuckDB gives. */
class CompareSqlTest {
  private static final List<String> SPREAD =
      List.of("-Dmapreduce.job.reduces=3", "-Dtagjoin.task.memory=60000");

  private static final String PAIRS =
      """
      create view pairs as select n, m, l.k,
        case when l.amount is not distinct from r.amount then 0
             when abs(l.amount - r.amount) <= %s then 1 else 2 end amount_is,
        l.unit is distinct from r.unit unit_differs,
        lower(l.party) is distinct from lower(r.party) party_differs,
        coalesce(l.amount, 0) - coalesce(r.amount, 0) gap, l.amount l_amount, r.amount r_amount,
        case when m is null then 'left_only' when n is null then 'right_only'
             when amount_is = 2 or unit_differs or party_differs then 'different'
             when amount_is = 1 then 'tolerated' else 'same' end status
      from l full join r on l.k = r.k %s
      """;

  @TempDir Path folder;
  private Desk desk;
  @AutoClose private Duck duck;

  @BeforeEach
  void open() throws SQLException {
    desk = new Desk(folder);
    duck = new Duck();
  }

  private static String oneOf(Random random, String... values) {
    return values[random.nextInt(values.length)];
  }

  /** A key's cells are the same on both sides, but for one time in {@code calm}. */
  private void table(String name, String id, List<Integer> keys, int calm, Random random)
      throws Exception {
    StringBuilder text = new StringBuilder(id + ",k,day,amount,unit,party\n");
    for (int row = 0; row < keys.size(); row++) {
      int key = keys.get(row);
      BigDecimal amount = BigDecimal.valueOf(key * 37L - 5000, 2);
      BigDecimal near = amount.add(BigDecimal.valueOf(random.nextInt(7) - 3, 2));
      text.append(
              String.join(
                  ",",
                  "" + row,
                  random.nextInt(10 * calm) == 0 ? "" : "k" + key,
                  "" + random.nextInt(10),
                  random.nextInt(calm) > 0
                      ? amount + oneOf(random, "", "0")
                      : oneOf(random, "", "0", "-0.0", "" + near, "" + near, near + "e0"),
                  random.nextInt(2 * calm) > 0 ? "EUR" : oneOf(random, "", "eur", "EUR ", "USD"),
                  random.nextInt(2 * calm) > 0
                      ? oneOf(random, "Ada", "ADA")
                      : oneOf(random, "", "Bob")))
          .append('\n');
    }
    desk.put(name + ".csv", text.toString());
    duck.execute(
        "create table %1$s (%2$s int, k text, day int, amount decimal(18,3), unit text, party text); copy %1$s from '%3$s' (header)"
            .formatted(name, id, desk.path(name + ".csv")));
  }

  private static List<Integer> keys(int count, int calm, Random random) {
    List<Integer> keys =
        new ArrayList<>(
            IntStream.range(0, count).filter(key -> random.nextInt(2 * calm) > 0).boxed().toList());
    Collections.shuffle(keys, random);
    return keys;
  }

  @ParameterizedTest
  @CsvSource({
    "1, full, broadcast, one-to-one, 0.02, false, false, 900",
    "2, full, bucketed, one-to-one, 0.1%, false, true, 900",
    "3, full, repartition, many-to-one, 0.01, false, true, 900",
    "4, inner, bucketed, many-to-one, 0.05%, false, false, 900",
    "5, left, broadcast, many-to-one, 0, true, false, 900",
    "6, right, repartition, one-to-one, 0.03, true, false, 900",
    "7, right, bucketed, many-to-one, 1%, false, true, 900",
    "8, full, bucketed, one-to-one, 0.01, true, false, 12000",
    "9, inner, broadcast, one-to-one, 0.01, true, false, 12000",
    "10, left, broadcast, as of, 0.02, false, false, 900",
    "11, inner, bucketed, as of, 0.02, true, true, 900",
    "12, left, repartition, as of, 0.1%, false, true, 900"
  })
  void statusesCellsAndTotalsAreThoseOfSql(
      int seed,
      String type,
      String strategy,
      String kind,
      String within,
      boolean skipSame,
      boolean spread,
      int rows)
      throws Exception {
    Random random = new Random(seed);
    int calm = rows > 1000 ? 100 : 5;
    boolean asOf = kind.equals("as of");
    table(
        "l",
        "n",
        kind.equals("one-to-one")
            ? keys(rows, calm, random)
            : random.ints(2L * rows, -rows, rows).map(key -> Math.max(0, key)).boxed().toList(),
        calm,
        random);
    table("r", "m", keys(rows, calm, random), calm, random);
    desk.put(
        "job.yaml",
        """
        tables: {a: {path: l.csv, types: {day: integer}}, b: {path: r.csv, types: {day: integer}}}
        from: a
        joins:
          - {table: b, type: %s, on: k, strategy: %s, checks: {cardinality: %s}, %s
             compare: [{left: amount, within: %s}, unit, party:ignore-case]}
        output: {path: out, select: [n, _status, m], skip_same: %s}
        """
            .formatted(
                type,
                strategy,
                asOf ? "many-to-one" : kind,
                asOf ? "as_of: {left: day, from: day}," : "",
                within,
                skipSame));
    duck.execute(
        PAIRS.formatted(
            within.endsWith("%")
                ? "greatest(abs(l.amount), abs(r.amount)) * 0.01 * " + within.replace("%", "")
                : within,
            asOf ? "and l.day >= r.day" : ""));

    Desk.Result result =
        desk.run(spread ? SPREAD.toArray() : new Object[0]).exits(0).neverSays("by key");

    String left = type.matches("left|full") ? "" : " and m is not null";
    String right = type.matches("right|full") ? "" : " and n is not null";
    assertThat(desk.lines("out"))
        .isNotEmpty()
        .isEqualTo(
            duck.query(
                "select concat(n, ',', status, ',', m) from pairs where "
                    + (skipSame ? "status <> 'same'" : "true")
                    + left
                    + right
                    + " order by 1"));
    assertThat(
            desk.rows("out/_different/b").stream()
                .map(cell -> String.join(",", cell.get(0), cell.get(1), cell.get(4), cell.get(5)))
                .sorted()
                .toList())
        .isNotEmpty()
        .isEqualTo(
            duck.query(
                """
                select concat(k, ',', name, ',l.csv:', n + 2, ',r.csv:', m + 2)
                from pairs, (values ('amount'), ('unit'), ('party')) cells(name)
                where status = 'different'
                  and case name when 'amount' then amount_is = 2 when 'unit' then unit_differs else party_differs end
                order by 1
                """));
    Report.Compared pairs = desk.report().joins().get(0).compare();
    assertThat(List.of("" + pairs.different(), "" + pairs.same(), "" + pairs.tolerated()))
        .isEqualTo(
            duck.query(
                "select count(status) from (values ('different'), ('same'), ('tolerated')) s(name)"
                    + " left join pairs on status = name group by name order by name"));
    Map.of(
            "total of a", "amount) from l",
            "− total of b", "amount) from r",
            "only in a", "l_amount) from pairs where m is null",
            "− only in b", "r_amount) from pairs where n is null",
            "+ differences", "gap) from pairs where m + n >= 0 and amount_is = 2",
            "+ tolerated", "gap) from pairs where amount_is = 1")
        .forEach(
            (label, sum) ->
                assertThat(figure(result, label)).as(label).isEqualByComparingTo(sum(sum)));
  }

  private BigDecimal sum(String rest) {
    try {
      return new BigDecimal(
          Objects.requireNonNullElse(duck.query("select sum(" + rest).get(0), "0"));
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  private static BigDecimal figure(Desk.Result result, String label) {
    String line =
        result
            .err()
            .lines()
            .filter(own -> own.startsWith("  " + label + " "))
            .findFirst()
            .orElseThrow();
    return new BigDecimal(line.substring(line.lastIndexOf(' ') + 1));
  }
}
