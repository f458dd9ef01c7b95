package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.report.Report;

/** An auditor's questions: where a row came from, what became of it, and what ran. */
class AuditIT {
  @TempDir Path folder;
  private Desk desk;
  private Warehouse warehouse;

  @BeforeEach
  void write() throws IOException {
    desk = new Desk(folder);
    warehouse = new Warehouse(desk).job("");
  }

  @ParameterizedTest
  @CsvSource({"broadcast, csv", "bucketed, csv", "repartition, parquet"})
  void selectGivesEachTablesFileAndLine(String strategy, String format) throws Exception {
    desk.put("a.csv", "k,v\n\n1,\"two\nlines\"\n2,b\n")
        .put("b/1.csv", "k,_line\n9,own\n")
        .put("b/2.csv", "k,_line\n1,mine\n")
        .put("c.csv", "k\n8\n9\n1\n")
        .put(
            "job.yaml",
            ("{tables: {a: {path: a.csv}, b: {path: b}, c: {path: c.csv}}, from: a, joins: [{table:"
                 + " b, type: full, on: k, strategy: %1$s}, {table: c, type: left, on: k, strategy:"
                 + " %1$s}], output: {path: out, format: %2$s, select: [k, a._file, a._line,"
                 + " b._file, b._line, c._line]}}")
                .formatted(strategy, format))
        .run()
        .exits(0);

    assertThat(desk.report().output().columns())
        .containsExactly("k", "_file", "_line", "b__file", "b__line", "c__line");
    try (Duck duck = new Duck()) {
      assertThat(
              duck.query(
                  "select concat_ws(' ', *columns(*)) from '"
                      + desk.path("out/part-*." + format)
                      + "'"))
          .containsExactlyInAnyOrder("1 a.csv 3 b/2.csv mine 4", "2 a.csv 5", "9 b/1.csv own 3");
    }
  }

  @Test
  void traceFollowsARowThroughEveryFate() throws IOException {
    warehouse.job(
        "unique: rows, where: {v: {not: x}}, keep_filtered: true, checks: {max_rejected: 2}",
        "type: left, carry: {for: 1 day}",
        "select: [id, w, a._line]");
    warehouse.night(1, "id,k,v/2,z,/2,z,/2,a,x/2,ragged/22,ragged/22,a,", "a").exits(0);
    warehouse.night(2, "id,k,v/3,a,2", "a").exits(0);

    assertThat(warehouse.trace("ID=2").exits(0).out().lines())
        .containsExactly(
            "_night,_fate,_table,_reason,_file,_line,_text,_kept_at,id,k,v,_since,w",
            "2026-01-01,rejected,a,too_few_fields,in/2026-01-01/a.csv,5,\"2,ragged\",,,,,,",
            "2026-01-01,dropped,a,duplicate,in/2026-01-01/a.csv,3,,in/2026-01-01/a.csv:2,2,z,,,",
            "2026-01-01,dropped,a,filtered,in/2026-01-01/a.csv,4,,,2,a,x,,",
            "2026-01-01,open,b,absent,in/2026-01-01/a.csv,2,,,2,z,,2026-01-01,",
            "2026-01-02,unmatched,b,absent,in/2026-01-01/a.csv,2,,,2,z,,,",
            "2026-01-02,published,,,,2,,,2,,,,");
    assertThat(
            warehouse
                .trace("id=2", "k=z", "--from", "2026-01-02")
                .says("the parts, with no column 'k'")
                .out())
        .hasLineCount(2);
    assertThat(warehouse.trace("id=3", "--through", "2026-01-01").says("No row").out())
        .hasLineCount(1);
    warehouse.trace("idd=2").exits(2).says("Did you mean 'id'");
    warehouse.trace("id").exits(2).says("COLUMN=VALUE");
    warehouse.verify().exits(0);
  }

  @Test
  void traceSaysWhatItCouldNotLookAt() throws IOException {
    warehouse.job("where: {id: {not: 9}}", "type: left", "");
    warehouse.night(1, "id,k/1,a/9,a", "a").exits(0);
    warehouse.night(2, "id,k/1,a", "a").exits(0);
    warehouse.night(3, "id,k/1,a/ragged", "a").exits(3);
    Path part = warehouse.out(2).resolve("part-00000.csv");
    Files.writeString(part, Files.readString(part).replace("1,a", "7,a"));

    Desk.Result result =
        warehouse
            .trace("id=1")
            .exits(0)
            .says(
                "filtered out of a, which only keep_filtered keeps (2026-01-01)",
                "part-00000.csv, which is missing or damaged (2026-01-02)",
                "published nothing (2026-01-03)");
    assertThat(result.out().lines().skip(1)).containsExactly("2026-01-01,published,,,,,1,a,wa");
  }

  @Test
  void traceFindsTypedValuesAndDifferingCellsInOneOutput() throws IOException {
    desk.put("l.csv", "k,n\n2026-01-30,5\n2026-01-31,1\n2026-02-01,6\n")
        .put("r.csv", "k,n\n2026-01-30,5\n2026-01-31,2\n2026-02-01,6\n")
        .job("types: {k: date}", "on: k, compare: n", "format: parquet")
        .run()
        .exits(0);

    assertThat(Desk.tagjoin("trace", desk.path("out"), "k=2026-01-31").exits(0).out().lines())
        .containsExactly(
            "_night,_fate,_table,_reason,_file,_line,k,_column,_left,_right,_left_at,_right_at,n,b_n",
            "out,different,b,value,l.csv,3,2026-01-31,n,1,2,l.csv:3,r.csv:3,,",
            "out,published,,,,,2026-01-31,,,,,,1,2");
  }

  @Test
  void traceFindsARejectedRecordInAnyDialectAndNamesWhatSkipSameAndARenameHide()
      throws IOException {
    desk.put("l.csv", "k~n\n1~5\n2~5~extra\n2.5~5~extra\n")
        .put("r.csv", "k,n\n1,5\n")
        .job("delimiter: '~', checks: {max_rejected: 2}", "on: k, compare: n", "skip_same: true")
        .run()
        .exits(0);

    assertThat(
            Desk.tagjoin("trace", desk.path("job.yaml"), "k=2")
                .exits(0)
                .says("skip_same left out")
                .out())
        .hasLineCount(2)
        .contains("2~5~extra");
    desk.put(
        "job.yaml", Files.readString(desk.path("job.yaml")).replace("name: test", "name: other"));
    Desk.tagjoin("trace", desk.path("job.yaml"), "k=2").exits(2).says("other names (test)");
  }

  @Test
  void outputKeepsItsJobAndTheRunsThatItReplaced() throws IOException {
    warehouse.job("", "type: left", "").night(1, "id,k/1,a", "a").exits(0);
    warehouse.drop(1, "id,k/1,a/2,a", "a").run(1, "--replace").exits(0);
    warehouse.drop(1, "id,k/1,a/2,a/3,a", "a").run(1, "--replace").exits(0);

    assertThat(warehouse.report(1).replaced()).map(Report.Replaced::rows).containsExactly(1L, 2L);
    assertThat(warehouse.history()).containsExactly("day=2026-01-01 3 0 0 3 replaced 2 runs");
    Path job = warehouse.out(1).resolve("_job.yaml");
    assertThat(job).hasSameTextualContentAs(desk.path("job.yaml"));
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(job)))
        .isEqualTo("rw-------");
  }

  @Test
  void historyListsANightThatStoppedBeforeAnyStage() throws IOException {
    warehouse.job("", "type: left", "").run(1).exits(2);
    warehouse.night(2, "id,key/1,a", "a").exits(2);
    warehouse.run(3, "--accept", "typo").exits(2);

    assertThat(warehouse.history())
        .containsExactly(
            "day=2026-01-01 - 0 - - failed with missing_input",
            "day=2026-01-02 - 0 - - failed with unknown_column");
    warehouse.night(1, "id,k/1,a", "a").exits(0);
    assertThat(warehouse.history()).startsWith("day=2026-01-01 1 0 0 1");
  }

  @Test
  void numberIsFoundInEverySpellingIfParquetStoresItAsOne() throws IOException {
    warehouse.job("types: {id: integer}", "carry: {for: 9 days}", "format: parquet");
    warehouse.night(1, "id,k/002,z/20,z", "a").exits(0);
    warehouse.night(2, "id,k/3,z", "z").exits(0);
    for (String spelling : List.of("id=2", "id=002")) {
      assertThat(
              warehouse
                  .trace(spelling)
                  .exits(0)
                  .out()
                  .lines()
                  .skip(1)
                  .map(line -> line.split(",", -1)[1]))
          .containsExactly("open", "published");
    }
  }

  @Test
  void copyOfANightIsNamed() throws IOException {
    warehouse.job("").night(1, "id,k/1,a/2,z", "a").exits(0);
    for (String name : List.of("wh/day=2026-01-02", "wh/day=2026-01-01.bak")) {
      FileUtils.copyDirectory(warehouse.out(1).toFile(), desk.path(name).toFile());
      assertThat(warehouse.verify().exits(3).toString()).contains(name, "is a copy of");
      assertThat(warehouse.trace("id=1").out()).contains(name.substring(3) + ",published");
      FileUtils.deleteDirectory(desk.path(name).toFile());
    }
    warehouse.verify().exits(0);
  }
}
