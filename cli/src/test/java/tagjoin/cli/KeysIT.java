package tagjoin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every pair of types and every way to compare gives DuckDB's pairs. */
class KeysIT {
  private static final List<String> NUMBER_TYPES =
      List.of(
          "boolean",
          "integer",
          "bigint",
          "ubigint",
          "decimal(9,2)",
          "decimal(38,10)",
          "float",
          "double");
  private static final List<String> NUMBERS =
      List.of(
          "0",
          "-0.0",
          "1",
          "-1",
          "0.1",
          "1.1",
          "1.5",
          "12345678",
          "16777217",
          "40000008",
          "40000010",
          "9007199254740992",
          "9007199254740993",
          "1152921504606846976",
          "1152921504606847000",
          "18446744073709551615",
          "2e23",
          "nan",
          "inf",
          "-inf");
  private static final List<String> MOMENT_TYPES =
      List.of("date", "timestamp_ms", "timestamp", "timestamp_ns", "timestamptz");
  private static final List<String> MOMENTS =
      List.of(
          "2026-01-31",
          "2026-01-31 00:00:01",
          "2026-01-31 00:00:00.001",
          "2026-01-31 00:00:00.000001",
          "2026-01-31 00:00:00.000000001",
          "1969-12-31 23:59:59.5",
          "1970-01-01",
          "0001-01-01",
          "9999-12-31",
          "10000-01-01");
  private static final String PAIRS = "select concat(ln, '-', rn) from %s order by all";

  @TempDir Path folder;
  private Desk desk;
  @AutoClose private Duck duck;

  @BeforeEach
  void open() throws SQLException {
    desk = new Desk(folder);
    duck = new Duck();
    duck.execute("set timezone = 'UTC'");
  }

  /** Holds those of the values that the type takes, and a null. The file's name says nothing. */
  private void table(String name, String type, List<String> values, String format)
      throws SQLException {
    duck.execute(
        "create table %1$s as select row_number() over () %1$sn, try_cast(v as %2$s) k from unnest([%3$s]) t(v)"
            .formatted(
                name,
                type,
                values.stream()
                    .map(value -> "'" + value + "'")
                    .collect(joining(", ", "null, ", ""))));
    duck.execute("copy %s to '%s' (format %s)".formatted(name, desk.path(name + ".csv"), format));
  }

  private String joinFully(String on) throws IOException {
    desk.job(
            "",
            "type: full, on: [" + on + "]",
            "format: parquet, select: [ln, rn, k, a.k as lk, b.k as rk]")
        .run()
        .exits(0);
    return "read_parquet('" + desk.path("out/part-*") + "')";
  }

  static Stream<Arguments> everyPairOfTypes() {
    List<Arguments> pairs = new ArrayList<>();
    for (List<String> types : List.of(NUMBER_TYPES, MOMENT_TYPES)) {
      for (int i = 0; i < types.size(); i++) {
        for (int j = i; j < types.size(); j++) {
          // The sides take turns, so that each type is tried on both.
          boolean turned = (i + j) % 2 == 1;
          pairs.add(
              Arguments.of(
                  types.get(turned ? j : i),
                  types.get(turned ? i : j),
                  types.equals(NUMBER_TYPES) ? NUMBERS : MOMENTS));
        }
      }
    }
    pairs.add(Arguments.of("time", "time", List.of("10:00", "10:00:00.5", "24:00:00")));
    pairs.add(
        Arguments.of(
            "uuid", "uuid", List.of(new UUID(1, 2).toString(), new UUID(2, 1).toString())));
    pairs.add(Arguments.of("blob", "blob", List.of("", "a", " a", "A")));
    return pairs.stream();
  }

  private static boolean isFloat(String type) {
    return type.equals("float") || type.equals("double");
  }

  /**
   * What DuckDB must compare for a side. Left to itself it rounds integers, and overflows
   * nanoseconds.
   */
  private static String comparable(String table, String own, String other) {
    String key = table + ".k";
    if (MOMENT_TYPES.contains(own)) {
      return own.equals("timestamp_ns")
          ? "epoch_ns(" + key + ")::hugeint"
          : "epoch_us(" + key + "::timestamp)::hugeint * 1000";
    }
    if (own.startsWith("decimal") && isFloat(other)) {
      return key + "::varchar::" + other;
    }
    if (isFloat(own) && other.contains("int")) {
      return "case when %1$s = trunc(%1$s) then try_cast(%1$s::double as hugeint) end"
          .formatted(key);
    }
    return own.equals("boolean") ? key + "::integer" : key;
  }

  @ParameterizedTest(name = "{0} with {1}")
  @MethodSource("everyPairOfTypes")
  void typedKeysPairByValueAndTheMergedKeyHoldsBothSides(
      String left, String right, List<String> values) throws Exception {
    table("l", left, values, "parquet");
    table("r", right, values, "parquet");

    String out = joinFully("k");

    String sql =
        "l full join r on " + comparable("l", left, right) + " = " + comparable("r", right, left);
    assertThat(duck.query(PAIRS.formatted(out)))
        .isEqualTo(duck.query(PAIRS.formatted(sql)))
        .anyMatch(pair -> pair.matches("\\d+-\\d+"));
    assertThat(
            duck.query(
                "select k from %s where case when ln is null then %s is distinct from rk else %s is distinct from lk end"
                    .formatted(out, mergedAs(right), mergedAs(left))))
        .isEmpty();
  }

  private static String mergedAs(String type) {
    return type.equals("boolean")
        ? "try_cast(k as double)::boolean"
        : "try_cast(ltrim(k::varchar, '+') as " + type + ")";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          exact       | %s
          text        | nullif(nfc_normalize(trim(%s)), '')
          ignore-case | nullif(lower(nfc_normalize(trim(%s))), '')
          number      | try_cast(trim(%s) as decimal(38,10))
          date        | try_strptime(trim(%s), ['%%Y-%%m-%%d', '%%Y/%%m/%%d', '%%d %%b %%Y'])
          """)
  void everyWayToComparePairsAsItsSqlDoes(String how, String sql) throws Exception {
    List<String> values =
        List.of(
            "ab",
            "AB",
            " ab",
            "ab\u00a0",
            "é",
            "e\u0301",
            "É",
            " ",
            "7",
            "007",
            "7.0",
            " 7",
            "70",
            "7e1",
            "-7",
            "9007199254740993",
            "9007199254740992",
            "2026-01-05",
            "2026/1/5",
            "5 Jan 2026",
            "2026-05-01",
            "2026-02-31");
    table("l", "varchar", values, "csv");
    table("r", "varchar", values, "csv");

    String out = joinFully("k:" + how);

    assertThat(duck.query(PAIRS.formatted(out)))
        .isEqualTo(
            duck.query(
                PAIRS.formatted(
                    "l full join r on " + sql.formatted("l.k") + " = " + sql.formatted("r.k"))));
  }

  @Test
  void numberKeyReadsAFloatsValueAndNotItsDigits() throws Exception {
    table("l", "float", List.of("40000008", "0.1"), "parquet");
    table("r", "varchar", List.of("40000008", "40000010", "0.10"), "csv");

    assertThat(
            duck.query(
                "select concat(k, ' ', rk) from " + joinFully("k:number") + " where k is not null"))
        .containsExactlyInAnyOrder("40000008 40000008", "40000010 40000010", "0.1 0.10");
  }

  @Test
  void keyMergedFromTwoPatternsHasOneNotationAlsoForTheNextJoin() throws IOException {
    desk.put("l.csv", "d,v\n01/02/2026,a\nsoon,b\n")
        .put("r.csv", "d,w\n02/01/2026,p\n03/04/2026,q\n")
        .put("s.csv", "d,x\n2026-03-04,s\n");
    desk.put(
            "job.yaml",
            """
            tables: {l: {path: l.csv}, r: {path: r.csv}, s: {path: s.csv}}
            from: l
            joins:
              - {table: r, type: full, on: [{left: d, how: date, left_pattern: dd/MM/yyyy, right_pattern: MM/dd/yyyy}]}
              - {table: s, type: left, on: [{left: d, how: date, left_pattern: dd/MM/yyyy}]}
            output: {path: out, select: [d, l.d as written, w, x]}
            """)
        .run()
        .exits(0);

    assertThat(desk.lines("out"))
        .containsExactly("2026-02-01,01/02/2026,p,", "2026-03-04,,q,s", "soon,soon,,");
  }

  @Test
  void dateThatNoTimestampHoldsIsRefusedWithTheWayOut() throws Exception {
    table("l", "date", List.of("300000-01-01"), "parquet");
    table("r", "timestamp", List.of("2026-01-31"), "parquet");

    desk.job("", "type: full, on: k", "format: parquet")
        .run()
        .exits(3)
        .says("+300000-01-01", "TABLE.k");
  }

  @Test
  void mergedKeyKeepsTheTimeOfDayThatItsPatternDrops() throws IOException {
    desk.put("l.csv", "k\n31/01/2026 10:30\n31/01/2026\n").put("r.csv", "k,w\n2026-01-31,p\n");

    desk.job("", "type: full, on: [{left: k, how: date, left_pattern: 'dd/MM/yyyy[ HH:mm]'}]", "")
        .run()
        .exits(0);

    assertThat(desk.lines("out")).containsExactly("2026-01-31 10:30:00,p", "2026-01-31,p");
  }

  @Test
  void unreadableValueThatWouldPassForANumberInAMergedKeyBlocks() throws IOException {
    desk.put("l.csv", "k;v\n1,5;a\n1.234;b\n").put("r.csv", "k\n1.5\n");

    desk.job("", "type: full, on: [{left: k, how: number, left_decimal: ','}]", "")
        .run()
        .exits(3)
        .says("\"1.234\" is not a number with the declared decimal and thousands marks");
  }

  @ParameterizedTest
  @CsvSource({"float, integer", "float, bigint", "double, bigint"})
  void mergedKeyStillTellsAFloatFromADouble(String type, String whole) throws Exception {
    table("l", type, List.of("1.1"), "parquet");
    table("r", whole, List.of("7"), "parquet");
    table("f", "float", List.of("1.1"), "parquet");
    table("d", "double", List.of("1.1"), "parquet");

    desk.put(
            "job.yaml",
            """
            tables: {l: {path: l.csv}, r: {path: r.csv}, f: {path: f.csv}, d: {path: d.csv}}
            from: l
            joins: [{table: r, type: full, on: k}, {table: f, type: left, on: k}, {table: d, type: left, on: k}]
            output: {path: out, select: [ln, fn, dn]}
            """)
        .run()
        .exits(0);

    assertThat(desk.lines("out")).contains(type.equals("float") ? "2,2," : "2,,2");
  }

  @Test
  void valuesThatDifferAreNoMisspellings() throws Exception {
    table("l", "double", List.of("inf"), "parquet");
    table("r", "double", List.of("-inf"), "parquet");

    desk.job("", "type: left, on: k", "").run().exits(0).says("1 absent").neverSays("spelling");
  }
}
