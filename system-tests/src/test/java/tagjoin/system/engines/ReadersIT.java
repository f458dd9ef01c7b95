package tagjoin.system.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Installed;

/** Hive 3.1, Spark and DuckDB read what the package publishes, and it reads what they write. */
class ReadersIT {
  private static final String TYPED =
      """
      k,price,big,ratio,ok,born,seen,note
      1,-12.50,12345678901234567890.123456789,0.1,yes,0001-01-01,2026-03-29 02:30:00.123456,"a ""b"", c\\d"
      2,0.05,-0.000000001,-2e23,no,9999-12-31,0001-01-01 00:00:00,中
      3,,,,,,,
      """;
  private static final List<String> TYPED_ROWS =
      List.of(
          "1|-12.50|12345678901234567890.123456789|true|true|0001-01-01|2026-03-29"
              + " 02:30:00.123456|a \"b\", c\\d",
          "2|0.05|-0.000000001|true|false|9999-12-31|0001-01-01 00:00:00|中",
          "3|NULL|NULL|NULL|NULL|NULL|NULL|NULL");

  private static Sql hive;
  private static Sql spark;
  private static Sql duck;
  private Drop drop;
  private Installed tagjoin;

  @BeforeAll
  static void start() throws Exception {
    hive = Sql.hive();
    spark = Sql.spark();
    duck = Sql.duckDb();
  }

  @AfterAll
  static void stop() throws IOException {
    for (Sql engine : List.of(hive, spark, duck)) {
      engine.close();
    }
  }

  @BeforeEach
  void makeFolder() throws IOException {
    drop = Drop.onDisk().put("r.csv", "k\n1\n7\n");
    tagjoin = new Installed(drop.local());
  }

  /** A job whose output is the left table. */
  private void job(String name, String left, String output) throws IOException {
    drop.put(
        "job.yaml",
        "{name: %s, tables: {l: {%s}, r: {path: r.csv}}, from: l, joins: [{table: r, type: left, on: k}], output: {%s}}"
            .formatted(name, left, output));
  }

  private String path(String name) {
    return drop.local().resolve(name).toString();
  }

  private void createHiveTable(String... options) throws Exception {
    String ddl =
        tagjoin
            .run(
                Stream.concat(Stream.of("plan", "job.yaml", "--ddl"), Arrays.stream(options))
                    .toArray(String[]::new))
            .exits(0)
            .out();
    for (String statement : ddl.replaceAll("(?m)^--.*", "").split(";\n", 0)) {
      hive.run(statement);
    }
  }

  @Test
  void declaredTypesReachEveryEngine() throws Exception {
    drop.put("l.csv", TYPED);
    String left =
        "path: l.csv, types: {k: integer, price: 'decimal(4,2)', big: decimal, ratio: double, ok:"
            + " boolean, born: date, seen: timestamp}";
    String query =
        "select k, price, cast(big as string), ratio in (cast('0.1' as double), cast('-2e23' as"
            + " double)), ok, cast(born as string), cast(seen as string), note from ";

    job("typed", left, "path: out, format: parquet");
    tagjoin.run("run", "job.yaml").exits(0);
    assertThat(spark.run(query + "parquet.`" + path("out") + "`")).isEqualTo(TYPED_ROWS);
    assertThat(duck.run(query + "'" + path("out/*.parquet") + "'")).isEqualTo(TYPED_ROWS);
    assertThat(tagjoin.run("plan", "job.yaml", "--ddl").exits(2).err())
        .contains("timestamps: int96");

    job("typed", left, "path: \"it's; $x\", format: parquet, timestamps: int96, compression: gzip");
    tagjoin.run("run", "job.yaml").exits(0);
    createHiveTable();
    assertThat(hive.run(query + "typed")).isEqualTo(TYPED_ROWS);
    assertThat(duck.run(query + "'" + path("it''s; $x/*.parquet") + "'")).isEqualTo(TYPED_ROWS);
    spark.run("set time zone 'UTC'");
    assertThat(spark.run(query + "parquet.`" + path("it's; $x") + "`")).isEqualTo(TYPED_ROWS);
    spark.run("set time zone local");
  }

  @Test
  void typesThatOnlyParquetInputsHaveReachEveryEngineThatHasThem() throws Exception {
    duck.run(
        """
        copy (select 1 k, (-128)::tinyint i8, (-32768)::smallint i16, 255::utinyint u8, 65535::usmallint u16,
          4294967295::uinteger u32, 18446744073709551615::ubigint u64, 1.5::float f, 'ab'::blob b, '{"a":1}'::json j,
          '00000000-0000-0000-0000-0000000000ff'::uuid id, time '00:00:01.5' t, '2026-01-31 10:00:00.123'::timestamp_ms ms,
          '2026-01-31 10:00:00.123456789'::timestamp_ns ns, to_timestamp(0) utc, 9.5::decimal(9,1) d9, -9.5::decimal(18,1) d18,
          'x' "größe-1") to '%s'
        """
            .formatted(path("l.parquet")));
    job("rare", "path: l.parquet", "path: all, format: parquet");
    tagjoin.run("run", "job.yaml").exits(0);
    assertThat(duck.run("from '" + path("all/*.parquet") + "'"))
        .isEqualTo(duck.run("from '" + path("l.parquet") + "'"));
    assertThat(tagjoin.run("plan", "job.yaml", "--ddl").exits(2).err()).contains("'u32'", "'u64'");

    job(
        "rare",
        "path: l.parquet",
        "path: most, format: parquet, select: [k, i8, i16, u8, u16, u32, u64, f, b, j, ms, utc, d9,"
            + " d18]");
    tagjoin.run("run", "job.yaml").exits(0);
    assertThat(
            spark.run(
                "select i8, i16, u8, u16, u32, u64, f, hex(b), j, string(ms), string(utc), d9, d18"
                    + " from parquet.`"
                    + path("most")
                    + "`"))
        .containsExactly(
            "-128|-32768|255|65535|4294967295|18446744073709551615|1.5|6162|{\"a\":1}|2026-01-31"
                + " 10:00:00.123|1970-01-01 01:00:00|9.5|-9.5");

    job(
        "rare",
        "path: l.parquet",
        "path: out, format: parquet, timestamps: int96, select: [k, i8, i16, u8, u16, f, b, j, id,"
            + " t, ms, ns, utc, d9, d18, größe-1]");
    tagjoin.run("run", "job.yaml").exits(0);
    createHiveTable();
    assertThat(
            hive.run(
                "select i8, i16, u8, u16, f, hex(b), j, hex(id), t, ms, ns, utc, d9, d18, `größe-1`"
                    + " from rare"))
        .containsExactly(
            "-128|-32768|255|65535|1.5|6162|{\"a\":1}|000000000000000000000000000000FF|1500000|2026-01-31"
                + " 10:00:00.123|2026-01-31 10:00:00.123456789|1970-01-01 00:00:00|9.5|-9.5|x");
  }

  @Test
  void hivesOrcKeepsEveryTypeAndItsClock() throws Exception {
    String types =
        "bigint:tinyint:smallint:int:float:double:decimal(5,2):decimal(38,10):boolean:date:timestamp:string:varchar(9):char(4):binary";
    List<String> rows =
        List.of(
            "1|-8|300|70000|1.5|0.25|-1.25|1234567890123456789012345678.0123456789|true|2026-01-31|2026-01-31"
                + " 00:00:00|é|ab|c|NULL",
            "2|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|1600-01-01|1969-12-31"
                + " 12:00:00.123456789|NULL|NULL|NULL|NULL",
            "3|0|0|0|0.0|0.0|0.00|0.0000000000|false|9999-12-31|9999-07-01 00:00:00|a,b|c|d|AP8=");
    hive.run(
        "WRITE %s k,i8,i16,i32,f,d,price,big,ok,born,seen,s,v,c,b %s %s"
            .formatted(path("l.orc"), types, String.join(";", rows).replace("NULL", "\\N")));
    job("from_hive", "path: l.orc", "path: text, delimiter: '|', null_text: NULL");
    tagjoin.run("run", "job.yaml").exits(0);

    assertThat(drop.rows("text"))
        .isEqualTo(rows.stream().map(row -> row.replace("AP8=", "00ff")).toList());
  }

  @Test
  void sparksOrcKeepsEveryTypeItsCalendarAndItsClock() throws Exception {
    spark.run(
        """
        insert overwrite directory '%s' using orc select 1L k, date(t) born, timestamp(t) seen, cast(t as timestamp_ntz) clock,
        -8Y i8, 300S i16, 7 i32, 1.5F f, 0.25D d, -1.25BD price, cast(-1.5 as decimal(38, 18)) big, true ok, 'é' s, X'00ff' b,
        named_struct('zip', '007') address, array(1) list, interval 1 day span
        from values ('0001-01-01 00:00:00'), ('1000-02-28 23:30:00.5'), ('1582-10-04 12:00:00'), ('1582-10-15 00:00:00'),
        ('1899-12-31 23:59:59'), ('1905-01-01 00:00:00'), ('2026-07-31 00:00:00.123456'), ('9999-12-31 23:59:59') v(t)
        """
            .formatted(path("l")));
    job(
        "from_spark",
        "path: l",
        "path: text, delimiter: '|', select: [born, seen, clock, i8, i16, i32, f, d, price, big,"
            + " ok, s, b, address.zip]");
    tagjoin.run("run", "job.yaml").exits(0);

    assertThat(drop.rows("text"))
        .hasSize(8)
        .isEqualTo(
            spark.run(
                "select string(born), string(seen), string(clock), i8, i16, i32, f, d, price, string(big), ok, s, lower(hex(b)), address.zip from orc.`%s`"
                    .formatted(path("l"))));
    job("from_spark", "path: l", "path: out, select: [span]");
    assertThat(tagjoin.run("run", "job.yaml").exits(2).err()).contains("'l.span'", "an interval");
  }

  @Test
  void whatHiveWroteKeepsItsClock() throws Exception {
    List<String> rows =
        List.of(
            "1|-8|300|70000|1.5|0.25|-1.25|true|2026-01-31|2026-01-31 00:00:00|é|ab",
            "2|NULL|NULL|NULL|NULL|NULL|NULL|NULL|0001-01-01|1500-03-01"
                + " 12:00:00.123456789|NULL|NULL",
            "3|0|0|0|0.0|0.0|0.00|false|9999-12-31|2026-07-01 00:00:00|a,b|c");
    hive.run(
        "WRITE %s k,i8,i16,i32,f,d,price,ok,born,seen,s,v bigint:tinyint:smallint:int:float:double:decimal(5,2):boolean:date:timestamp:string:varchar(9) %s"
            .formatted(path("l.parquet"), String.join(";", rows).replace("NULL", "\\N")));

    job("from_hive", "path: l.parquet", "path: text, delimiter: '|', null_text: NULL");
    tagjoin.run("run", "job.yaml").exits(0);
    job("from_hive", "path: l.parquet", "path: out, format: parquet");
    tagjoin.run("run", "job.yaml").exits(0);
    createHiveTable();

    assertThat(drop.rows("text")).isEqualTo(rows);
    assertThat(hive.run("select * from from_hive")).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource({
    "INT96, CORRECTED",
    "INT96, LEGACY",
    "TIMESTAMP_MICROS, LEGACY",
    "TIMESTAMP_MILLIS, CORRECTED"
  })
  void whatSparkWroteIsTheSameToSpark(String type, String calendar) throws Exception {
    spark.run("set spark.sql.parquet.outputTimestampType=" + type);
    spark.run("set spark.sql.parquet.datetimeRebaseModeInWrite=" + calendar);
    spark.run("set spark.sql.parquet.int96RebaseModeInWrite=" + calendar);
    spark.run(
        """
        insert overwrite directory '%s' using parquet
        select 1L k, date(t) born, timestamp(t) seen, cast(t as timestamp_ntz) clock, -8Y i8, 300S i16, 7 i32, 1.5F f, 0.25D d, -1.25BD price,
          true ok, 'é' s, X'00FF' b
        from values ('0001-01-01 00:00:00'), ('1000-02-28 23:30:00.5'), ('1582-10-04 12:00:00'), ('1582-10-15 00:00:00'), ('1899-12-31 23:59:59'),
          ('1905-01-01 00:00:00'), ('2026-01-31 00:00:00'), ('9999-12-31 23:59:59') v(t)
        """
            .formatted(path("l")));
    String query =
        "select string(born), string(seen), string(clock), i8, i16, i32, f, d, price, ok, s, hex(b)"
            + " from parquet.`%s`";

    job("from_spark", "path: l", "path: out, format: parquet");
    tagjoin.run("run", "job.yaml").exits(0);

    assertThat(spark.run(query.formatted(path("out"))))
        .hasSize(8)
        .isEqualTo(spark.run(query.formatted(path("l"))))
        .anyMatch(row -> row.startsWith("0001-01-01|0001-01-01 00:00:00|"));
  }

  @Test
  void tableOfSeveralDaysIsItsPublishedRowsWhileOneDayIsBlocked() throws Exception {
    job(
        "nightly",
        "path: 'l-${day}.csv', types: {k: integer}, checks: {max_rejected: 1}",
        "path: 'table/day=${day}', format: parquet");
    drop.put("l-mon.csv", "k,v\n1,a\n2,b\nragged\n")
        .put("l-tue.csv", "k,v\n3,c\n")
        .put("l-wed.csv", "k,v\n4,d\nragged\nragged\n");
    tagjoin.run("run", "job.yaml", "-p", "day=mon").exits(0);
    tagjoin.run("run", "job.yaml", "-p", "day=tue").exits(0);
    tagjoin.run("run", "job.yaml", "-p", "day=wed").exits(3);
    drop.put("l-tue.csv", "k,v\n5,e\nragged\nragged\n");
    tagjoin.run("run", "job.yaml", "-p", "day=tue", "--replace").exits(3);
    createHiveTable("-p", "day=mon");

    List<String> published = List.of("1|a|mon", "2|b|mon", "3|c|tue");
    assertThat(hive.run("select * from nightly")).isEqualTo(published);
    assertThat(spark.run("select * from parquet.`" + path("table") + "`")).isEqualTo(published);
    assertThat(
            duck.run(
                "select * from read_parquet('"
                    + path("table/**/*.parquet")
                    + "', hive_partitioning = true)"))
        .isEqualTo(published);
  }

  @Test
  void csvIsReadWithTheOptionsThatTheManualGives() throws Exception {
    drop.put("l.csv", "k,the note,day\n1,\"a \"\"b\"\"; c\\d\",x\n2,, y \n3,\"\"\"\",\\\n");
    job("text", "path: l.csv", "path: table/day=mon, delimiter: ;, compression: gzip");
    assertThat(tagjoin.run("run", "job.yaml").exits(0).err())
        .contains("Readers take the folder's value");
    createHiveTable();
    assertThat(hive.run("select * from text"))
        .containsExactly("1|a \"b\"; c\\d|x|mon", "2|| y |mon", "3|\"|\\|mon");

    drop.put("l.csv", "k,v\n1,\"a \"\"b\"\",\nc\\d\"\n2,\n3, NULL \n");
    job("lines", "path: l.csv", "path: lines/day=mon");
    assertThat(tagjoin.run("run", "job.yaml").exits(0).err())
        .contains("line break or NUL inside a value in 1 row");
    List<String> rows = List.of("1|a \"b\",\\nc\\d|mon", "2|NULL|mon", "3| NULL |mon");
    spark.run(
        "create temporary view lines using csv options (path '"
            + path("lines")
            + "', header true, escape '\"', multiLine true)");
    assertThat(spark.run("select * from lines")).isEqualTo(rows);
    assertThat(
            duck.run(
                "from read_csv('"
                    + path("lines/**/*.csv")
                    + "', header = true, all_varchar = true, hive_partitioning = true)"))
        .isEqualTo(rows);
  }
}
