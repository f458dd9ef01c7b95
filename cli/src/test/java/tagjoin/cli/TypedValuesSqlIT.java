package tagjoin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each type gives DuckDB's rows in each place where a value is read: as a merged key, in unique,
 * where, as_of and compare. It does so from CSV and from Parquet, and to either.
 */
class TypedValuesSqlIT {
  private static final String TIME =
      "timestamp '1969-06-01' + to_microseconds(n % 1000000000000000)";

  /**
   * @param value makes a value from n, a random 64-bit number, and i, which counts
   * @param declared the type in a job file, with a notation; null if only Parquet has the type
   * @param written writes the value x in that notation
   */
  record Type(String sql, String value, boolean ordered, String declared, String written) {
    Type(String sql, String value, boolean ordered) {
      this(sql, value, ordered, null, null);
    }

    @Override
    public String toString() {
      return sql;
    }
  }

  private static final List<Type> TYPES =
      List.of(
          new Type(
              "bigint", "n >> i", true, "{type: integer, thousands: ','}", "format('{:,}', x)"),
          new Type(
              "decimal(12,2)",
              "n % 1000000 * 0.01",
              true,
              "{type: 'decimal(12,2)', decimal: ','}",
              "replace(x::varchar, '.', ',')"),
          new Type(
              "decimal(38,9)",
              "(n >> i)::decimal(30,0) * 1000.001",
              true,
              "decimal",
              "x::varchar || '0'"),
          new Type(
              "double",
              "if(i < 3, ['nan', 'inf', '-inf'][i + 1]::double, n / 7 * pow(10, i - 35))",
              true,
              "double",
              "x::varchar"),
          new Type("boolean", "i % 2", false, "boolean", "if(x, 'Y', 'no')"),
          new Type(
              "date", TIME, true, "{type: date, pattern: dd/MM/yyyy}", "strftime(x, '%d/%m/%Y')"),
          new Type(
              "timestamp",
              TIME,
              true,
              "{type: timestamp, pattern: 'M/d/yyyy h:mm:ss.S a'}",
              "strftime(x, '%-m/%-d/%Y %-I:%M:%S.%f %p')"),
          new Type("ubigint", "n::hugeint + 9223372036854775808", true),
          new Type("smallint", "n % 30000", true),
          new Type("float", "n / 7 * pow(10, i - 35)", true),
          new Type("timestamptz", TIME, true),
          new Type("timestamp_ns", TIME, true),
          new Type("time", TIME, false),
          new Type("uuid", "md5(n::varchar)", false),
          new Type("blob", "unhex(md5(n::varchar)[:2 + 2 * (i % 9)])", false));

  @TempDir Path folder;

  static Stream<Arguments> cases() {
    return TYPES.stream()
        .flatMap(
            type ->
                Stream.of("parquet", "csv")
                    .filter(input -> input.equals("parquet") || type.declared() != null)
                    .flatMap(
                        input ->
                            Stream.of("parquet", "csv")
                                .map(output -> Arguments.of(type, input, output))));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void everyPlaceGivesTheRowsOfSql(Type type, String input, String output) throws Exception {
    try (Duck duck = new Duck()) {
      makeTables(duck, type);
      String bound = duck.query("select x::varchar from pool where i = least(5, size - 1)").get(0);
      for (String table : List.of("l", "r", "h")) {
        write(duck, table, type, input);
      }
      Desk desk = new Desk(folder).put("job.yaml", job(type, input, output, bound));

      desk.run().exits(0);

      List<String> wanted = duck.query(expected(type, input.equals("csv") && output.equals("csv")));
      assertThat(wanted).hasSizeGreaterThan(10);
      assertThat(duck.query(found(type, input, output)))
          .containsExactlyInAnyOrderElementsOf(wanted);
    }
  }

  /** The pool has distinct values, numbered in their order. Each id of l has two rows. */
  private static void makeTables(Duck duck, Type type) throws SQLException {
    duck.execute(
        """
        create table pool as select x, row_number() over (order by x) - 1 i, count(*) over () size from (
          select distinct (%s)::%s x from (select i, (hash(i)::hugeint - 9223372036854775808)::bigint n from range(40) t(i)));
        create table l as select (j // 2)::varchar id, a.x k, b.x v from range(200) t(j)
          left join pool a on a.i = hash(j) %% (a.size + 1) and a.i <> 7
          join pool b on b.i = (hash(j // 2) %% 100 + j) %% b.size;
        create table r as select a.x k, b.x v from pool a left join pool b on b.i = a.i * 3 %% (b.size + 3) where a.i %% 5 <> 4;
        create table h as select x since, i::varchar as version from pool where i %% 4 = 3
        """
            .formatted(type.value(), type.sql()));
  }

  private void write(Duck duck, String table, Type type, String input) throws SQLException {
    Stream<String> typed = table.equals("h") ? Stream.of("since") : Stream.of("k", "v");
    String columns =
        input.equals("parquet")
            ? "*"
            : typed
                .map(name -> written(type, name) + " as " + name)
                .collect(joining(", ", "* replace (", ")"));
    duck.execute(
        "copy (select %s from %s) to '%s'"
            .formatted(columns, table, folder.resolve(table + "." + input)));
  }

  private static String written(Type type, String column) {
    return "if(%s is null, null, %s)"
        .formatted(column, type.written().replaceAll("\\bx\\b", column));
  }

  private static String job(Type type, String input, String output, String bound) {
    String both = input.equals("csv") ? "types: {k: %1$s, v: %1$s}".formatted(type.declared()) : "";
    String prepared =
        type.ordered()
            ? "unique: {by: [id], latest: v}, where: {v: {from: '%s'}}".formatted(bound)
            : "unique: rows, where: {v: {is: filled}}";
    return """
    tables:
      l: {path: l.%1$s, %2$s, %3$s}
      r: {path: r.%1$s, %3$s}
      %4$s
    from: l
    joins:
      - {table: r, type: full, on: [k], compare: [v], checks: {cardinality: many-to-one}}
      %5$s
    output: {path: out, format: %6$s, select: [id, k, l.v as v, r.v as w, r._status%7$s]}
    """
        .formatted(
            input,
            prepared,
            both,
            type.ordered()
                ? "h: {path: h.%s, %s}"
                    .formatted(
                        input, input.equals("csv") ? "types: {since: " + type.declared() + "}" : "")
                : "",
            type.ordered() ? "- {table: h, type: left, as_of: {left: l.v, from: since}}" : "",
            output,
            type.ordered() ? ", version" : "");
  }

  /** From CSV to CSV, a value keeps its text, unless it is a merged key. */
  private static String expected(Type type, boolean keepsText) {
    return """
    with kept as (%s)
    select (id, coalesce(l.k, r.k), %s, %s,
      case when id is null then 'right_only' when r.k is null then 'left_only'
        when l.v is distinct from r.v then 'different' else 'same' end%s)::varchar
    from kept l full join r on l.k = r.k
    """
        .formatted(
            type.ordered()
                ? "from (from l qualify row_number() over (partition by id order by v desc) = 1)"
                    + " where v >= (select x from pool where i = 5)"
                : "select distinct * from l",
            keepsText ? written(type, "l.v") : "l.v",
            keepsText ? written(type, "r.v") : "r.v",
            type.ordered() ? ", (select arg_max(version, since) from h where since <= l.v)" : "");
  }

  private String found(Type type, String input, String output) {
    String parts = folder.resolve("out/part-*").toString();
    if (output.equals("parquet")) {
      return "select row(*columns(*))::varchar from read_parquet('%s')".formatted(parts);
    }
    String cast =
        type.sql().equals("blob") ? "unhex(%1$s) as %1$s" : "%1$s::" + type.sql() + " as %1$s";
    List<String> typed = input.equals("csv") ? List.of("k") : List.of("k", "v", "w");
    return "select row(*columns(*))::varchar from (select * replace (%s) from read_csv('%s', all_varchar = true))"
        .formatted(String.join(", ", typed.stream().map(cast::formatted).toList()), parts);
  }
}
