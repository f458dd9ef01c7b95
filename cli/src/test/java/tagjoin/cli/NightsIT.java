package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.common.json.Json;
import tagjoin.report.Report;

/** Runs of one job, night after night. */
class NightsIT {
  @TempDir Path folder;
  private Desk desk;
  private String table = "";
  private String output = "path: 'wh/day=${day}'";

  @BeforeEach
  void write() throws IOException {
    desk = new Desk(folder).put("r.csv", "k,w\n1,p\n");
  }

  private static String drop(String header, String mark, int rows) {
    return IntStream.range(0, rows)
        .mapToObj(i -> "1," + mark + "-" + i + "\n")
        .collect(Collectors.joining("", header + "\n", ""));
  }

  private Desk.Result night(String day, String text, Object... options) throws IOException {
    desk.put("drops/" + day + "/a.csv", text)
        .put(
            "job.yaml",
            "{name: test, tables: {a: {path: 'drops/${day}', %s}, b: {path: r.csv}}, from: a, joins: [{table: b, on: k}], output: {%s}}"
                .formatted(table, output));
    return again(day, options);
  }

  private Desk.Result again(String day, Object... options) {
    return desk.run(Stream.concat(Stream.of("-p", "day=" + day), Arrays.stream(options)).toArray());
  }

  private Desk.Result night(int day, int rows, Object... options) throws IOException {
    return night("2026-01-0" + day, drop("k,v", "n" + day, rows), options);
  }

  private Report report(String out) throws IOException {
    return Json.read(Files.readString(desk.path(out + "/_report.json")), Report.class);
  }

  @Test
  void halfADropBlocksAndAcceptingItRedoesNoWork() throws IOException {
    table = "checks: {max_change: 30%}";
    for (int day : List.of(3, 1, 2)) {
      night(day, 1000).exits(0).neverSays("Warning");
    }

    night(4, 500)
        .exits(3)
        .says(
            "500 records, 50.0% fewer than the baseline of 1,000 (the median of the last 3 runs)",
            "--accept a.max_change");
    assertThat(report("wh/_tagjoin/day=2026-01-04").errorKind()).isEqualTo("data");
    night(5, 500).exits(3);
    again("2026-01-04", "--accept", "a.max_change")
        .exits(0)
        .says("validate: up to date", "a.max_change failed, and was accepted")
        .neverSays("map task");

    Report accepted = report("wh/day=2026-01-04");
    assertThat(accepted.accepted()).containsExactly("a.max_change");
    assertThat(accepted.params()).isEqualTo(Map.of("day", "2026-01-04"));
    for (String where : List.of("job.yaml", "wh")) {
      assertThat(
              Desk.tagjoin("history", desk.path(where))
                  .exits(0)
                  .out()
                  .lines()
                  .map(line -> line.replaceAll(" +", " ")))
          .hasSize(6)
          .startsWith("night read rejected unmatched rows", "day=2026-01-01 1,000 0 0 1,000")
          .endsWith(
              "day=2026-01-04 500 0 0 500 accepted a.max_change; 1 warning",
              "day=2026-01-05 500 0 0 - blocked by a.max_change");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "wh/${day}/all, 2026/01/0",
    "wh/x${day}-${day}, 2026010",
    "'[wh]*/${day}', 2026.01.0"
  })
  void nightsAreFoundWhereverTheDateStandsAndADamagedOneIsSkipped(String path, String start)
      throws IOException {
    output = "path: '" + path + "'";
    for (int day = 1; day <= 4; day++) {
      night(start + day, drop("k,v", "n" + day, 1000)).exits(0);
    }
    desk.put(path.replace("${day}", start + 4) + "/_report.json", "{");

    night(start + 5, drop("k,v", "n5", 500))
        .exits(0)
        .says(
            "the baseline of 1,000 (the median of the last 3 runs)",
            "2026-01-04 is left out of the history");
    Desk.tagjoin("verify", desk.path(path.substring(0, path.indexOf('/'))))
        .exits(3)
        .says(
            "Of 5 outputs, these have changed since publishing",
            "is unchanged since test published it: 500 rows");
  }

  @Test
  void outputWithoutADateIsComparedWithTheOneThatItReplaces() throws IOException {
    output = "path: out";
    night(1, 1000).exits(0);

    night(2, 300, "--replace")
        .exits(0)
        .says("the baseline of 1,000 (the output that this one replaces)");
    night("2026-01-03", drop("k,value", "n3", 300), "--replace")
        .exits(3)
        .says("'v' is gone; it now has 'value'");
    Desk.tagjoin(
            "join",
            desk.path("drops/2026-01-01"),
            desk.path("r.csv"),
            "--on",
            "k",
            "--out",
            desk.path("once"))
        .exits(0);
    Desk.tagjoin(
            "join",
            desk.path("drops/2026-01-03"),
            desk.path("r.csv"),
            "--on",
            "k",
            "--out",
            desk.path("once"),
            "--replace")
        .exits(0)
        .neverSays("baseline");
  }

  @Test
  void columnThatChangesItsTypeBlocksUnlessTheJobChanged() throws Exception {
    output += ", format: parquet";
    night(1, 10).exits(0);
    Files.createDirectories(desk.path("drops/2026-01-02"));
    try (Duck duck = new Duck()) {
      duck.execute("copy (select '1' k, 5 v) to '" + desk.path("drops/2026-01-02/a.parquet") + "'");
    }

    again("2026-01-02")
        .exits(3)
        .says("'v' is integer of 32 bits and was string", "--accept output.columns");
    output += ", select: [w]";
    night(3, 10).exits(0);
  }

  @ParameterizedTest
  @ValueSource(ints = {700, 1 << 20})
  void fileOfAnEarlierNightBlocksHoweverItIsPackedOrCut(int splitBytes) throws IOException {
    String text = drop("k,v", "same", 2000);
    night("2026-01-01", text).exits(0);
    night(2, 2000).exits(0);

    night("2026-01-03", text.replace("\n1,same-1999\n", "\n1,same-1998\n")).exits(0);
    night("2026-01-04", text, "-Dmapreduce.input.fileinputformat.split.maxsize=" + splitBytes)
        .exits(3)
        .says("drops/2026-01-01/a.csv, which 2026-01-01 had");
    try (OutputStream gzip =
        new GZIPOutputStream(Files.newOutputStream(desk.path("drops/2026-01-04/a.csv")))) {
      gzip.write(text.getBytes(StandardCharsets.UTF_8));
    }
    again("2026-01-04").exits(3).says("a.repeated_files");
    table = "checks: {repeated_files: allow}";
    night("2026-01-04", text).exits(0);
    table = "checks: {repeated_files: allow, fresh: true}";
    night("2026-01-05", text).exits(3).says("same content as it had for 2026-01-04", "a.fresh");
  }

  @Test
  void smallFileHasNoDigestAndMayComeAgain() throws IOException {
    night("2026-01-01", "k,v\n1,a\n").exits(0);
    night("2026-01-02", "k,v\n1,a\n").exits(0);

    assertThat(report("wh/day=2026-01-02").tables().get("a").inputs().get(0).digest()).isNull();
  }

  @Test
  void fileTwiceInOneNightStopsBeforeTheJoinsUnlessItsFolderOrAnUnusedColumnDiffers()
      throws IOException {
    output += ", select: [w]";
    desk.put("drops/2026-01-01/b.csv", "k,v\n1,a\n")
        .put("drops/2026-01-02/b.csv", "k,v\n1,b\n")
        .put("drops/2026-01-02/shop=2/a.csv", "k,v\n1,a\n");

    night("2026-01-01", "k,v\n1,a\n")
        .exits(3)
        .says("a.csv and drops/2026-01-01/b.csv have the same rows")
        .neverSays("join b");
    Desk.tagjoin("show", "unmatched", desk.path("wh/day=2026-01-01"))
        .exits(2)
        .says("stopped before its joins");
    again("2026-01-01", "--accept", "a.repeated_files").exits(0);
    night("2026-01-02", "k,v\n1,a\n").exits(0);
  }

  @Test
  void reportOfFormatOneCountsForWhatItHas() throws IOException {
    for (int day = 1; day <= 3; day++) {
      desk.put(
          "wh/day=2026-01-0" + day + "/_report.json",
          Files.readString(Path.of("../pipeline/src/test/resources/format-1/out/_report.json"))
              .replace("\"l\"", "\"a\""));
    }

    night("2026-01-04", drop("k,other", "n4", 200))
        .exits(3)
        .says("'v' is gone", "200 records", "of the last 3 runs");
  }

  @ParameterizedTest
  @CsvSource({
    "b.proof, --accept cannot override it",
    "a.coverage, --accept cannot override it",
    "a.max_chnage, Did you mean 'a.max_change'",
    "cardinality, Did you mean 'b.cardinality'"
  })
  void proofOrUnknownCheckCannotBeAccepted(String check, String message) throws IOException {
    night(1, 1, "--accept", check).exits(2).says(message).neverSays("ingest");
  }

  @Test
  void declaredCheckThatCanNeverApplyIsWarnedOfAndOutKeepsTheHistory() throws IOException {
    table = "checks: {max_change: 30%}";
    night("01-01-2026", drop("k,v", "n", 10))
        .exits(0)
        .says("'a' cannot be compared with earlier runs");
    for (int day = 1; day <= 3; day++) {
      night(day, 1000).exits(0).neverSays("cannot be compared");
    }

    night(4, 100, "--out", desk.path("wh/day=2026-01-04")).exits(3).says("the baseline of 1,000");
  }

  @Test
  void settingThatCannotChangeTheColumnsDoesNotExcuseThem() throws IOException {
    night(1, 10).exits(0);
    output += ", compression: gzip";
    table = "nulls: [NA]";

    night("2026-01-02", drop("k,value", "n2", 10)).exits(3).says("'v' is gone");
  }

  @Test
  void yesterdaysFileIsFoundUnderAnOutputWithoutADateButARerunIsNoRepeat() throws IOException {
    output = "path: out";
    night("2026-01-01", drop("k,v", "same", 500)).exits(0);
    desk.put("r.csv", "k,w\n1,mended\n");
    again("2026-01-01", "--replace").exits(0);
    desk.put("drops/2026-01-02/b.csv", drop("k,v", "same", 500));

    night("2026-01-02", drop("k,v", "same", 500), "--replace")
        .exits(3)
        .says("b.csv have the same rows", "same rows as drops/2026-01-01/a.csv");
  }

  @Test
  void parquetFilesThatDifferOnlyInAnUnusedColumnAreNoRepeat() throws Exception {
    output += ", select: [w]";
    night(1, 1).exits(0);
    Files.createDirectories(desk.path("drops/2026-01-02"));
    try (Duck duck = new Duck()) {
      for (String value : List.of("i", "1999 - i")) {
        duck.execute(
            "copy (select '1' k, %s v from range(1000) t(i)) to '%s' (compression uncompressed)"
                .formatted(value, desk.path("drops/2026-01-02/" + value + ".parquet")));
      }
    }

    again("2026-01-02").exits(0);
    Files.copy(desk.path("drops/2026-01-02/i.parquet"), desk.path("drops/2026-01-02/copy.parquet"));
    again("2026-01-02", "--replace").exits(3).says("have the same rows");
  }
}
