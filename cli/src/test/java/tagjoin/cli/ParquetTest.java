package tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.temporal.JulianFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.parquet.crypto.ColumnEncryptionProperties;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.common.json.Json;
import tagjoin.report.Report;

/** DuckDB writes what we read, and reads what we write. */
class ParquetTest {
  @TempDir Path folder;
  private Desk desk;
  @AutoClose private Duck duck;

  @BeforeEach
  void open() throws SQLException {
    desk = new Desk(folder);
    duck = new Duck();
  }

  private void write(String name, String select, String options) throws SQLException {
    duck.execute(
        "copy (%s) to '%s' (format parquet%s)".formatted(select, desk.path(name), options));
  }

  private List<String> read(String name, String what) throws SQLException {
    return duck.query(what.formatted("read_parquet('" + desk.path(name) + "')"));
  }

  private void job(String left, String join, String output) throws IOException {
    desk.job(left, join, output)
        .put("job.yaml", Files.readString(desk.path("job.yaml")).replace("l.csv", "l.parquet"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "zstd", "gzip"})
  void everyTypeAndValueSurvives(String compression) throws Exception {
    write(
        "l.parquet",
        """
        select i::int k, (i % 100 - 50)::tinyint a, (4294967295 - i)::uinteger b, (18446744073709551615 - i)::ubigint c,
          (i / 7)::float d, case i when 1 then 'nan'::double when 2 then '-inf'::double else i / 7e300 end e,
          (-i * 1.25)::decimal(9,2) f, (i * 0.001)::decimal(18,3) g, (-i * 12345678901234567890.5)::decimal(38,1) h,
          i % 2 = 0 j, date '0001-01-01' + (i * 900)::int l, timestamp '1969-12-31 23:59:59.999' + to_microseconds(i) m,
          make_timestamp_ns(i * 1000000007) n, make_time(1, 2, i % 60 + 0.5) o, md5(i::text)::uuid p, unhex(md5(i::text)) q,
          case i % 4 when 0 then null when 1 then '' when 2 then '\\N' else '中,"' || i end r, to_timestamp(i) s, ''::blob u
        from range(5000) t(i)
        """,
        ", row_group_size 2048, compression " + compression);
    desk.put("r.csv", "k,w\n1,p\n");
    job("", "type: left, on: k", "format: parquet, select: [a.*], compression: " + compression);
    desk.run("-Dmapreduce.input.fileinputformat.split.maxsize=150000").exits(0);

    String types = "select column_name || ' ' || column_type from (describe from %s)";
    String rows = "select t::text from %s t order by k";
    assertThat(read("out/part-*", types)).isEqualTo(read("l.parquet", types));
    assertThat(read("out/part-*", rows)).hasSize(5000).isEqualTo(read("l.parquet", rows));
    assertThat(desk.rows("out/_unmatched/b/left"))
        .allMatch(row -> Long.parseLong(row.get(1)) == Long.parseLong(row.get(3)) + 1);
    Desk.tagjoin("verify", desk.path("out")).exits(0);
  }

  @Test
  void declaredTypesAreStoredAndAValueThatDoesNotFitIsRejected() throws Exception {
    desk.put("l.csv", "k,price,at,ok\n007,1.5,2024-01-31 10:30,yes\n8,1.505,,\n9,,,\n")
        .put("r.csv", "k,w\n007,p\n");
    String types = "types: {k: integer, price: 'decimal(5,2)', at: timestamp, ok: boolean}";
    desk.job(types, "type: left, on: k", "format: parquet")
        .run()
        .exits(3)
        .says("l.csv:3: \"1.505\" in column 'price' does not fit the type decimal(5,2)");
    desk.job(types + ", checks: {max_rejected: 1}", "type: left, on: k", "format: parquet")
        .run()
        .exits(0);

    assertThat(read("out/part-*", "select typeof(t) from %s t"))
        .containsOnly(
            "STRUCT(k BIGINT, price DECIMAL(5,2), \"at\" TIMESTAMP, ok BOOLEAN, w VARCHAR)");
    assertThat(
            read("out/part-*", "select concat_ws('|', k, price, \"at\", ok, w) from %s order by k"))
        .containsExactly("7|1.50|2024-01-31 10:30:00|true|p", "9");
  }

  @Test
  void emptyStringIsAValueAndTypedKeysCompareAsInSql() throws Exception {
    write("l.parquet", "from (values ('', 5, 'x'), (null, 5, 'y')) t(s, n, v)", "");
    write("r.csv", "from (values ('', 5.00, ''), (null, 5.00, 'q')) t(s, n, w)", "");
    job("", "type: left, on: [s, n]", "");
    desk.run().exits(0);

    assertThat(desk.path("out/part-00000.csv")).hasContent("s,n,v,w\n\"\",5,x,\"\"\n,5,y,");
  }

  @Test
  void plainBytesAreTextOnlyIfDeclaredAndOddTypesAreNotMangled() throws Exception {
    write("l.parquet", "select 'Rome'::blob k, time '24:00:00' t, interval 3 day gap", "");
    desk.put("r.csv", "k,w\nRome,p\n");
    job("", "on: k", "");
    desk.run().exits(2).says("'a.gap'");
    job("", "on: k", "select: [k, t, w]");
    desk.run().exits(3).says("types: {k: string}");
    job("types: {k: string}", "on: k", "select: [k, t, w]");
    desk.run().exits(0);
    assertThat(desk.lines("out")).containsExactly("Rome,24:00:00,p");

    write("l.parquet", "select 1 k", ", compression brotli");
    desk.run("--replace").exits(3).says("BROTLI");
  }

  @Test
  void nestedColumnIsRefusedByNameOnlyIfUsedAndACutFileBlocks() throws Exception {
    write("l.parquet", "select [1, 2] tags, 1 k, {'x': 1} point, 'a' v", "");
    desk.put("r.csv", "k,w\n1,p\n");
    job("", "on: k", "");
    desk.run().exits(2).says("'a.tags' is nested", "select");
    job("", "on: k", "select: [v, w]");
    desk.run().exits(0);
    assertThat(desk.lines("out")).containsExactly("a,p");

    byte[] bytes = Files.readAllBytes(desk.path("l.parquet"));
    Files.write(desk.path("l.parquet"), Arrays.copyOf(bytes, bytes.length - 20));
    desk.run("--replace").exits(3).says("l.parquet is cut short");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1::tinyint                    | 5000000000                      | BIGINT        | 1;5000000000
          (-1)::integer                 | 4000000000::uinteger            | BIGINT        | -1;4000000000
          1.5::decimal(2,1)             | 100.25::decimal(5,2)            | DECIMAL(5,2)  | 1.50;100.25
          7::smallint                   | 0.5::decimal(1,1)               | DECIMAL(6,1)  | 7.0;0.5
          0.5::float                    | 0.1::double                     | DOUBLE        | 0.5;0.1
          '2026-01-31'::timestamp_ms    | timestamp '2026-01-31 0:0:0.000001' | TIMESTAMP | 2026-01-31 00:00:00;2026-01-31 00:00:00.000001
          null::integer                 | 'a'                             | VARCHAR       | -;a
          date '2026-01-31'             | null::varchar                   | DATE          | 2026-01-31;-
          """)
  void filesThatDifferHarmlesslyGetTheTypeThatHoldsThemAll(
      String one, String other, String type, String values) throws Exception {
    writeTwo(one, other);

    desk.run().exits(0);

    assertThat(read("out/part-*", "select typeof(x) from %s")).containsOnly(type);
    assertThat(
            read("out/part-*", "select string_agg(coalesce(x::text, '-'), ';' order by k) from %s"))
        .containsExactly(values);
  }

  private void writeTwo(String one, String other) throws Exception {
    Files.createDirectories(desk.path("l.parquet"));
    write("l.parquet/a.parquet", "select 1 k, " + one + " x", "");
    write("l.parquet/b.parquet", "select 2 k, " + other + " x", "");
    desk.put("r.csv", "k\n1\n2\n");
    job("", "on: k", "format: parquet");
  }

  @Test
  void filesThatDifferInMeaningNameBoth() throws Exception {
    writeTwo("timestamp '2026-01-31'", "to_timestamp(0)");
    desk.run()
        .exits(3)
        .says("b.parquet", "a.parquet", "has 'x' as utc_timestamp instead of timestamp.");
    writeTwo("'9999-12-31'::timestamp_ms", "'2026-01-31'::timestamp_ns");
    desk.run().exits(3).says("a.parquet:1", "does not fit the type timestamp in nanoseconds");
  }

  @Test
  void rowGroupThatCannotFitIsRefusedUnlessFewOfItsColumnsAreUsed() throws Exception {
    write(
        "l.parquet",
        "select i k, "
            + IntStream.range(0, 40)
                .mapToObj(n -> "hash(i, " + n + ") c" + n)
                .collect(joining(", "))
            + " from range(20000) t(i)",
        "");
    desk.put("r.csv", "k\n1\n");
    job("", "on: k", "");
    desk.run("-Dtagjoin.task.memory=100000")
        .exits(2)
        .says("l.parquet has a row group", "'select'")
        .neverSays("ingest:");
    job("", "on: k", "select: [c7]");
    desk.run("-Dtagjoin.task.memory=1000000").exits(0);
    assertThat(desk.lines("out")).isEqualTo(duck.query("select hash(1::bigint, 7)"));
  }

  @Test
  void clockWithoutAZoneMustBeDeclaredAgainstMoments() throws Exception {
    desk.put("l.csv", "k\n2026-01-31 00:00\n")
        .put("r.csv", "k\n1\n")
        .job("types: {k: timestamp}", "type: anti, on: k", "format: parquet, timestamps: int96")
        .run()
        .exits(0);
    write("utc.parquet", "select timestamptz '2026-01-31 00:00:00+00' k", "");
    Object[] join = {
      "join", desk.path("utc.parquet"), desk.path("out/part-00000.parquet"), "--on", "k"
    };
    String setting = "tables.right.types={k: {type: timestamp, zone: UTC}}";

    Desk.tagjoin(join).exits(2).says("local time in an unnamed zone", "zone: UTC");
    assertThat(Desk.tagjoin(ArrayUtils.addAll(join, "--set", setting)).exits(0).out())
        .hasLineCount(2);
  }

  @Test
  void hivesClockInAnotherZoneMustBeDeclaredAgainstMoments() throws Exception {
    MessageType schema =
        MessageTypeParser.parseMessageType("message hive_schema {optional int96 k;}");
    try (ParquetWriter<Group> hive =
        ExampleParquetWriter.builder(new LocalOutputFile(desk.path("l.parquet")))
            .withType(schema)
            .withExtraMetaData(Map.of("writer.time.zone", "Europe/Paris"))
            .build()) {
      Group row = new SimpleGroup(schema);
      row.add(0, new NanoTime((int) LocalDate.of(2026, 7, 1).getLong(JulianFields.JULIAN_DAY), 0));
      hive.write(row);
    }
    write(
        "r.parquet",
        "select timestamptz '2026-07-01 00:00:00+00' + to_hours(i) k, i from range(3) t(i)",
        "");
    String types = "{k: {type: timestamp, zone: Europe/Paris}}";
    Object[] join = {"join", desk.path("l.parquet"), desk.path("r.parquet"), "--on", "k"};

    Desk.tagjoin(join).exits(2).says("tables.left.types='" + types + "'");

    Desk.Result declared = Desk.tagjoin(ArrayUtils.add(join, "--set=tables.left.types=" + types));
    assertThat(declared.exits(0).neverSays("Warning").out())
        .isEqualTo("k,i\n2026-07-01 02:00:00,0\n");
  }

  /** DuckDB picks each column's encoding by its values, and the second version has other ones. */
  @ParameterizedTest
  @CsvSource({"1, v1", "2, v1", "3, v2", "4, v2"})
  void randomColumnsSurviveAndAFilterOnTheirStatisticsMissesNoRow(int seed, String version)
      throws Exception {
    Random random = new Random(seed);
    List<String> values =
        List.of(
            "(# - 500)::int",
            "(# * 9000000011 - 7)::bigint",
            "(# / 4 - 9)::decimal(9,2)",
            "(# * -0.125)::decimal(17,3)",
            "date '1500-01-01' + #::int",
            "make_timestamp(# * 999999937)",
            "repeat('é', # % 150) || #",
            "repeat('a', # % 3)");
    String columns =
        IntStream.range(0, values.size())
            .mapToObj(
                i ->
                    "case when hash(i, %d) %% 100 >= %d then %s end c%d"
                        .formatted(
                            i,
                            List.of(0, 0, 30, 99).get(random.nextInt(4)),
                            values
                                .get(i)
                                .replace(
                                    "#",
                                    "(hash(i + %d) %% %d)::bigint"
                                        .formatted(i, 1 << random.nextInt(20))),
                            i))
            .collect(joining(", "));
    write(
        "l.parquet",
        "select i k, " + columns + " from range(50000) t(i)",
        ", row_group_size 20000, parquet_version " + version);
    desk.put("r.csv", "k\n1\n");
    job("", "type: left, on: k", "format: parquet");
    desk.run().exits(0);

    String rows = "select t::text from %s t order by k";
    assertThat(read("out/part-*", rows)).hasSize(50_000).isEqualTo(read("l.parquet", rows));
    for (int i = 0; i < values.size(); i++) {
      for (String end : List.of("min", "max")) {
        String count =
            "select count(*) from %s where c"
                + i
                + " = '"
                + read("l.parquet", "select " + end + "(c" + i + ")::text from %s").get(0)
                + "'";
        assertThat(read("out/part-*", count)).isEqualTo(read("l.parquet", count));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"date", "timestamp", "timestamptz", "timestamp_ns"})
  void infiniteTimeIsRejectedUntilItIsListedAsNull(String type) throws Exception {
    write(
        "l.parquet",
        "select k, t::%s t from (values (1, 'infinity'), (2, '-infinity'), (3, null)) v(k, t)"
            .formatted(type),
        type.equals("date") ? ", parquet_version v2" : "");
    desk.put("r.csv", "k,w\n1,p\n");

    job("", "type: left, on: k", "");
    desk.run()
        .exits(3)
        .says("l.parquet:1: \"infinity\" in column 't'", "nulls: [infinity, \"-infinity\"]");
    job("nulls: [infinity, \"-infinity\"]", "type: left, on: k", "");
    desk.run().exits(0);

    assertThat(desk.lines("out")).containsExactly("1,,p", "2,,", "3,,");
  }

  @Test
  void onlyAColumnWithANanHasNoBounds() throws Exception {
    desk.put("l.csv", "k,x,y\n1,1.5,1.5\n2,NaN,2.5\n3,,\n").put("r.csv", "k,w\n1,p\n");
    desk.job("types: {x: double, y: double}", "type: left, on: k", "format: parquet")
        .run()
        .exits(0);

    assertThat(read("out/part-*", "select k from %s where x > 100")).containsExactly("2");
    assertThat(
            duck.query(
                ("select concat_ws(' ', path_in_schema, stats_min_value, stats_max_value) from"
                        + " parquet_metadata('%s') where path_in_schema in ('x', 'y')")
                    .formatted(desk.path("out/part-*"))))
        .containsExactly("x", "y 1.5 2.5");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void encryptedColumnMattersOnlyIfItIsUsed(boolean withItsOwnKey) throws Exception {
    MessageType schema =
        MessageTypeParser.parseMessageType("message t {required int32 pin; required int32 k;}");
    ColumnEncryptionProperties.Builder pin = ColumnEncryptionProperties.builder("pin");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(desk.path("l.parquet")))
            .withType(schema)
            .withEncryption(
                FileEncryptionProperties.builder("f".repeat(16).getBytes(UTF_8))
                    .withPlaintextFooter()
                    .withEncryptedColumns(
                        Map.of(
                            ColumnPath.get("pin"),
                            (withItsOwnKey ? pin.withKey("c".repeat(16).getBytes(UTF_8)) : pin)
                                .build()))
                    .build())
            .build()) {
      writer.write(new SimpleGroup(schema).append("pin", 1234).append("k", 1));
    }
    desk.put("r.csv", "k,w\n1,p\n");

    job("", "on: k", "");
    desk.run().exits(3).says("l.parquet: Its column 'pin' is encrypted");
    job("", "on: k", "select: [k, w]");
    desk.run().exits(0);

    assertThat(desk.lines("out")).containsExactly("1,p");
  }

  @Test
  void digestThatALaterNightMayCompareIsTheSameForEitherOutput() throws Exception {
    write(
        "l.parquet",
        "select i::varchar k, sqrt(i) x, date '2026-01-01' + i::int d from range(500) t(i)",
        "");
    desk.put("r.csv", "k\n1\n");
    List<String> digests = new ArrayList<>();
    for (String settings : List.of("checks: {fresh: true}", "")) {
      for (String format : List.of("csv", "parquet")) {
        job(settings, "type: left, on: k, checks: {max_unmatched_left: 100%}", "format: " + format);
        desk.put(
            "job.yaml",
            Files.readString(desk.path("job.yaml")).replace("path: out", "path: 'out/${day}'"));
        String day = "2026-01-0" + (9 - digests.size());
        desk.run("-p", "day=" + day).exits(0);
        Report report =
            Json.read(Files.readString(desk.path("out/" + day + "/_report.json")), Report.class);
        digests.add(report.tables().get("a").inputs().get(0).digest());
      }
    }

    assertThat(digests.get(0)).isNotNull();
    assertThat(digests).containsExactly(digests.get(0), digests.get(0), digests.get(0), null);
  }

  @Test
  void localTimesAndInstantsAreWrittenAsInt96InOneFile() throws Exception {
    write(
        "l.parquet",
        "select '1' k, timestamp '2026-01-31 10:00:00.5' clock, to_timestamp(60) instant",
        "");
    desk.put("r.csv", "k\n1\n");
    job("", "on: k", "format: parquet, timestamps: int96");

    desk.run().exits(0);

    assertThat(read("out/part-*", "select concat_ws('|', clock, instant) from %s"))
        .containsExactly("2026-01-31 10:00:00.5|1970-01-01 00:01:00");
  }
}
