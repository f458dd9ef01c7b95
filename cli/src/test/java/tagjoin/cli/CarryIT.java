package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.report.Report;

/** Which rows wait under {@code carry}, and what they keep while they do. */
class CarryIT {
  @TempDir Path folder;
  private Desk desk;
  private Warehouse warehouse;

  @BeforeEach
  void write() throws IOException {
    desk = new Desk(folder);
    warehouse = new Warehouse(desk).job("");
  }

  @ParameterizedTest
  @CsvSource({
    "left, '1:1,wa 1:4, 2:3,wy 2:5,wa 4:2, 4:6,wa'",
    "inner, '1:1,wa 2:3,wy 2:5,wa 4:6,wa'",
    "semi, 1:1 2:3 2:5 4:6"
  })
  void rowWaitsUntilItMatchesOrExpires(String type, String rows) throws IOException {
    warehouse.job(
        "",
        "type: " + type + ", carry: {for: 2 days}",
        type.equals("semi") ? "select: id" : "select: [id, w]");

    warehouse
        .night(1, "id,k/1,a/2,z/3,y/4,", "a")
        .exits(0)
        .says("starts a chain, 0 expired, 2 open");
    warehouse
        .night(2, "id,k/5,a", "ay")
        .exits(0)
        .says("2 brought from 2026-01-01", "waiting: 1 for 1 day");
    warehouse.night(4, "id,k/6,a", "a").exits(0).says("Warning: 1 row of 'a' expired");

    assertThat(warehouse.rows()).containsExactly(rows.split(" "));
    assertThat(warehouse.show("open", 2))
        .containsExactly(
            "_file,_line,_reason,_since,id,k", "in/2026-01-01/a.csv,3,absent,2026-01-01,2,z");
    assertThat(warehouse.show("unmatched", 4)).endsWith("in/2026-01-01/a.csv,3,absent,2,z");
    Report second = warehouse.report(2);
    assertThat(second.joins().get(0).left())
        .isEqualTo(new Report.JoinSide(3, 2, 0, 0, Map.of(), 0));
    assertThat(second.tables().get("a").rows()).isEqualTo(1);
    assertThat(second.carry().orElseThrow())
        .extracting(Report.Carry::from, Report.Carry::fromStarted, Report.Carry::openByAge)
        .containsExactly("2026-01-01", warehouse.report(1).started(), Map.of(1, 1L));
    assertThat(warehouse.history())
        .endsWith(
            "day=2026-01-02 1 0 0 2 1 1 day 0",
            "day=2026-01-04 1 0 1 %d 0 - 1 1 warning".formatted(type.equals("left") ? 2 : 1));
    for (Path file : desk.files("wh/day=2026-01-02/_open")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void openRowsCountTowardsTheirOwnLimitsAlone() throws IOException {
    warehouse.job(
        "checks: {min_rows: 1}", "carry: {for: 2 days}, checks: {max_open: 2, max_expired: 0}", "");

    warehouse.night(1, "id,k/1,z/2,z", "a").exits(0);
    warehouse.night(2, "id,k", "az").exits(3).says("min_rows");
    warehouse.night(2, "id,k/3,z", "a").exits(3).says("3 of 3 rows of 'a' open, and max_open is 2");
    warehouse
        .night(3, "id,k/4,a", "a")
        .exits(3)
        .says("2 of 3 rows of 'a' expired, and max_expired is 0");
    warehouse.run(3, "--accept", "b.max_expired").exits(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "bucketed"})
  void openRowGoesThroughEveryJoinAgain(String strategy) throws IOException {
    desk.put(
            "job.yaml",
            """
            tables:
              a: {path: 'in/${day}/a.csv', types: {at: date}}
              names: {path: names.csv}
              b: {path: 'in/${day}/b.csv'}
              labels: {path: labels.csv}
            from: a
            joins:
              - {table: names, on: id, strategy: %1$s}
              - {table: b, type: left, on: k, strategy: %1$s, carry: {for: 9 days}}
              - {table: labels, type: full, on: w, strategy: %1$s}
            output: {path: 'wh/day=${day}', select: [id, name, label, a._line]}
            """
                .formatted(strategy))
        .put("labels.csv", "w,label\nwa,A\nwz,Z\n")
        .put("names.csv", "id,name\n1,one\n2,old\n3,three\n");
    warehouse.night(1, "id,k,at/1,a,/2,z,2026-01-01/3,z,", "a").exits(0);
    desk.put("names.csv", "id,name\n2,new\n2,newer\n4,four\n");
    warehouse.night(2, "id,k,at/4,a,", "az").exits(3).says("'names' repeats a key, such as \"2\"");
    warehouse.run(2, "--accept", "b.carry").exits(2);
    desk.put("names.csv", "id,name\n2,new\n4,four\n");
    warehouse.run(2).exits(0);

    assertThat(warehouse.rows())
        .containsExactly("1:,,Z,", "1:1,one,A,2", "2:2,new,Z,3", "2:4,four,A,2");
    assertThat(warehouse.show("open", 1).get(0)).isEqualTo("_file,_line,_reason,_since,id,k,at");
    assertThat(warehouse.report(2).checks())
        .extracting(Report.CheckResult::finding)
        .contains("2 brought + 1 new = 2 matched + 1 set aside + 0 open, by count and checksum.");
  }

  @Test
  void rowWaitsForTheVersionOfItsTimeUnlessItHasNoTime() throws IOException {
    desk.put(
            "job.yaml",
            "{tables: {a: {path: 'in/${day}/a.csv', types: {at: date}}, b: {path: b.csv, types:"
                + " {since: date}}}, from: a, joins: [{table: b, type: left, on: k, as_of: {left:"
                + " at, from: since}, compare: v, carry: {for: 2 days}}], output: {path:"
                + " 'wh/day=${day}', select: [id, _status]}}")
        .put("b.csv", "k,since,v\nx,2025-06-01,1\ny,2025-01-01,1\n");
    warehouse.night(1, "id,k,at,v/1,x,2025-05-01,2/2,x,,1", "").exits(0);
    desk.put("b.csv", "k,since,v\nx,2025-04-01,1\ny,2025-01-01,1\n");
    warehouse.night(2, "id,k,at,v/3,y,2025-05-01,1", "").exits(0);

    assertThat(warehouse.rows()).containsExactly("1:2,left_only", "2:1,different", "2:3,same");
  }

  @Test
  void resentRowFollowsUniquesRuleAndKeepsItsAge() throws IOException {
    warehouse.job("types: {v: integer}, unique: {by: id, latest: v}");
    warehouse.night(1, "id,k,v/1,z,5/2,z,5/3,z,5", "a").exits(0);
    warehouse.night(2, "id,k,v/1,z,5/2,y,6/3,a,4", "a").exits(0).says("1 of them replaced");

    assertThat(warehouse.show("open", 2))
        .endsWith(
            "in/2026-01-01/a.csv,2,absent,2026-01-01,1,z,5",
            "in/2026-01-01/a.csv,4,absent,2026-01-01,3,z,5",
            "in/2026-01-02/a.csv,3,absent,2026-01-01,2,y,6");
    assertThat(warehouse.show("dropped", 2))
        .endsWith(
            "in/2026-01-01/a.csv,3,superseded,in/2026-01-02/a.csv:3,2,z,5",
            "in/2026-01-02/a.csv,2,duplicate,in/2026-01-01/a.csv:2,1,z,5",
            "in/2026-01-02/a.csv,4,superseded,in/2026-01-01/a.csv:4,3,a,4");
    assertThat(warehouse.report(2).tables().get("a"))
        .extracting(
            Report.Table::read,
            Report.Table::rows,
            Report.Table::duplicate,
            Report.Table::superseded)
        .containsExactly(3L, 1L, 1L, 1L);
    warehouse.verify().exits(0);
    warehouse
        .night(3, "id,k,v/1,a,5", "a")
        .exits(3)
        .says("in/2026-01-01/a.csv:2", "in/2026-01-03/a.csv:2");
  }

  @Test
  void oddValuesComeBackAsTheyWere() throws IOException {
    List<String> values =
        List.of("a,b", "\"", "two\r\nlines", " padded ", "=1+1", "'=1", "日本", "NULL", "x,\"\",y");
    warehouse.job("", "carry: {for: 1 day}", "select: [v]").drop(1, "", "a");
    desk.put(
        "in/2026-01-01/a.csv",
        List.of("k", "v"),
        values.stream().map(value -> List.of("z", value)).toList());
    warehouse.run(1).exits(0);
    warehouse
        .job("nulls: [NULL]", "carry: {for: 1 day}", "select: [v]")
        .night(2, "k,v/,", "z")
        .exits(3);
    warehouse.night(2, "k,v/,lost", "z").exits(0);

    assertThat(desk.rows("wh/day=2026-01-02"))
        .map(row -> row.get(0))
        .containsExactlyInAnyOrderElementsOf(values);
  }

  @Test
  void everyParquetTypeWaitsUnchanged() throws Exception {
    String values =
        "7::tinyint a, 18446744073709551615::ubigint b, 1.1::float c, 'nan'::double d,"
            + " -0.001::decimal(38,20) e, date '0001-01-01' f, timestamp_ns '2026-01-01"
            + " 01:02:03.123456789' g, timestamptz '2026-01-01 01:02:03+00' h, time '23:59:59.5' i,"
            + " uuid '00000000-0000-0000-0000-0000000000ff' j, '\\xFF\\x00'::blob l, true m, '' n,"
            + " null::varchar o";
    warehouse.job("format: parquet", "type: semi, carry: {for: 2 days}", "format: parquet");
    try (Duck duck = new Duck()) {
      for (int day = 1; day <= 3; day++) {
        warehouse.drop(day, "", day == 3 ? "z" : "a");
        duck.execute(
            "copy (select 'z' k, %s) to '%s' (format parquet)"
                .formatted(values, desk.path("in/" + Warehouse.day(day) + "/a.csv")));
        warehouse.run(day).exits(0);
      }

      String asText = "select t::varchar from read_parquet('%s', hive_partitioning = false) t";
      assertThat(duck.query(asText.formatted(warehouse.out(3) + "/part-*")))
          .hasSize(3)
          .containsOnly(duck.query(asText.formatted(desk.path("in/2026-01-01/a.csv"))).get(0));
    }
  }

  @Test
  void valueKeepsItsMeaningWhenItsNotationChanges() throws IOException {
    String join = "carry: {for: 9 days}";
    warehouse
        .job("types: {n: {type: 'decimal(9,3)', decimal: ','}}", join, "select: [id, n]")
        .night(1, "id;k;n/1;z;1,250", "a")
        .exits(0);
    warehouse
        .job("types: {n: integer}", join, "select: [id, n]")
        .night(2, "id,k,n/2,a,3", "a")
        .exits(3)
        .says("in/2026-01-01/a.csv:2", "\"1,250\" in column 'n' does not fit tonight's type");
    warehouse
        .job("types: {n: {type: 'decimal(9,3)', thousands: ','}}", join, "select: [id, n]")
        .run(2)
        .exits(0);
    warehouse.night(3, "id,k,n/3,a,4", "az").exits(0);

    assertThat(warehouse.rows()).contains("3:1,1.250");
  }

  @Test
  void columnThatComesAndGoesStaysWithItsRows() throws IOException {
    warehouse.night(1, "id,k,note/1,z,kept", "a").exits(0);
    warehouse
        .night(2, "K,id,extra/z,2,e", "a")
        .exits(0)
        .says("do not have 'extra', which will be null");
    warehouse.job("", "carry: {for: 9 days}", "select: [id, note, extra]");
    warehouse.night(3, "id,k,note,extra/3,a,n,x", "az").exits(0);

    assertThat(warehouse.rows()).containsExactly("3:1,kept,", "3:2,,e", "3:3,n,x");
  }

  @Test
  void resentRowIsNotDoubledWhenAColumnGoesOrComes() throws IOException {
    warehouse.job("unique: rows").night(1, "id,k,note/1,z,x", "a").exits(0);
    warehouse.night(2, "id,k/1,z/2,z", "a").exits(0);

    assertThat(warehouse.show("open", 2))
        .endsWith(
            "in/2026-01-01/a.csv,2,absent,2026-01-01,1,z,x",
            "in/2026-01-02/a.csv,3,absent,2026-01-02,2,z,")
        .hasSize(3);
    warehouse.night(3, "id,k,note/2,z,y", "z").exits(3).says("do not have 'note'");
  }

  @Test
  void keyThatTheOpenRowsNeverHadBlocks() throws IOException {
    warehouse.night(1, "id,k/1,z", "a").exits(0);
    desk.put("job.yaml", Files.readString(desk.path("job.yaml")).replace("on: k", "on: code=k"));

    warehouse
        .night(2, "id,code/2,a", "az")
        .exits(3)
        .says("do not have 'code'", "--accept a.open_columns");
    warehouse.run(2, "--accept", "a.open_columns").exits(0);
    assertThat(warehouse.rows()).containsExactly("2:1,", "2:2,wa");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{table: b, on: k, type: full, carry: {for: 1 day}}, {table: c, on: k} | wh/${day} | inner,"
            + " left or semi",
        "{table: b, on: k, type: right}, {table: c, on: k, carry: {for: 1 day}} | wh/${day} | adds"
            + " rows",
        "{table: b, on: k, checks: {cardinality: one-to-many}}, {table: c, on: k, carry: {for: 1"
            + " day}} | wh/${day} | may multiply",
        "{table: b, on: k, carry: {for: 1 day}}, {table: c, on: k, carry: {for: 1 day}} | wh/${day}"
            + " | Only one join",
        "{table: b, on: k, carry: {for: 36 hours}}, {table: c, on: k} | wh/${day} | whole days",
        "{table: b, on: k, checks: {max_open: 1}}, {table: c, on: k} | wh/${day} | no effect"
            + " without",
        "{table: b, on: k, carry: {for: 1 day}}, {table: c, on: k} | wh/all | must hold the night"
      })
  void jobThatCannotCarrySafelyIsRefusedBeforeAnyStage(String joins, String out, String reason)
      throws IOException {
    desk.put("t.csv", "k\n1\n")
        .put(
            "job.yaml",
            "{params: {day: x}, tables: {a: {path: t.csv}, b: {path: t.csv}, c: {path: t.csv}}, from: a, joins: [%s], output: {path: '%s'}}"
                .formatted(joins, out));

    warehouse.run(1).exits(2).says(reason);
    assertThat(desk.path("wh")).doesNotExist();
  }

  @Test
  void renamedColumnBlocksUntilItGetsItsOldName() throws IOException {
    warehouse
        .job("", "carry: {for: 9 days}", "select: [id, amount]")
        .night(1, "id,k,amount/1,z,20", "a")
        .exits(0);
    warehouse
        .job("", "carry: {for: 9 days}", "select: [id, total as amount]")
        .night(2, "id,k,total/2,z,30", "z")
        .exits(3)
        .says("do not have 'total'", "no longer have 'amount'", "skip_lines: 1");
    warehouse
        .job(
            "columns: [id, k, amount], skip_lines: 1",
            "carry: {for: 9 days}",
            "select: [id, amount]")
        .run(2)
        .exits(0);
    assertThat(warehouse.rows()).containsExactly("2:1,20", "2:2,30");
  }

  @Test
  void fileThatTwoNightsReadWarns() throws IOException {
    String rows =
        IntStream.range(0, 500).mapToObj(i -> "/" + i + ",a").collect(Collectors.joining());
    warehouse.drop(1, "id,k" + rows, "a").drop(2, "id,k/1,a", "a");
    desk.put(
        "job.yaml",
        Files.readString(desk.path("job.yaml"))
            .replace("${day}/a.csv", Warehouse.day(1) + "/a.csv"));
    warehouse.run(1).exits(0).neverSays("the very file");
    warehouse.run(2).exits(0).says("the very file that 2026-01-01 read");
  }
}
