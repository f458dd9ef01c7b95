package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static tagjoin.cli.Desk.tagjoin;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** tagjoin's own outputs, receipts and exports, read as tables. */
class OutputAsInputIT {
  private static final String ROWS = "k,v\n1,\n2,NULL\n3,Total\n4,a|b\n";

  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void open() throws IOException {
    desk = new Desk(folder).put("l.csv", ROWS).put("r.csv", "k\n1\n2\n3\n4\n");
  }

  private Desk.Result join(String left, String... options) {
    return tagjoin(
        Stream.concat(
                Stream.of("join", desk.path(left), desk.path("r.csv"), "--on", "k"),
                Arrays.stream(options))
            .toArray());
  }

  private Path part() throws IOException {
    return desk.files("out").stream()
        .filter(file -> file.getFileName().toString().startsWith("part-"))
        .max(Comparator.comparingLong(file -> file.toFile().length()))
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null_text: NULL",
        "null_text: NULL, header: false, delimiter: '|', compression: gzip",
        "null_text: '\\N', delimiter: ';'",
        "format: parquet"
      })
  void outputGivesBackItsRowsHoweverItWasWritten(String output) throws IOException {
    desk.job("", "on: [k]", output).run().exits(0);

    assertThat(join("out").exits(0).out().lines())
        .containsExactlyInAnyOrderElementsOf(ROWS.lines().toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"null_text: NULL", "format: parquet"})
  void changedOutputIsNeitherReadNorUpToDate(String output) throws IOException {
    desk.job("", "on: [k]", output).run("-Dmapreduce.job.reduces=2").exits(0);
    Path part = part();
    byte[] whole = Files.readAllBytes(part);
    byte[] flipped = whole.clone();
    flipped[whole.length / 8] ^= 1;

    for (byte[] changed :
        List.of(flipped, Arrays.copyOf(whole, whole.length - 3), new byte[whole.length])) {
      Files.write(part, changed);
      join("out").exits(3).says(part.getFileName().toString());
      desk.run().exits(2).says("has changed since it was published", "--replace");
    }
    Files.delete(part);
    join("out").exits(3).says("missing");

    Files.write(part, whole);
    desk.run().exits(0).says("is up to date");
    Files.write(desk.path("out/copy of " + part.getFileName()), whole);
    join("out").exits(3).says("copy of part", "does not list it");
    desk.run().exits(2).says("copy of part");
  }

  @Test
  void receiptIsHeldToTheReportToo() throws IOException {
    desk.put("r.csv", "k\n1\n").job("", "on: [k]", "").run().exits(0);
    Path receipt = desk.files("out/_unmatched/b/left").get(0);
    Files.writeString(receipt, Files.readString(receipt).replace("Total", "Totem"));

    join("out/_unmatched/b/left").exits(3).says("does not have the checksum");
  }

  @Test
  void exportsComeBackAsTheyWereAloneOrBesideTheOriginal() throws IOException {
    List<String> missed = List.of("5,+49 30 1", "6,'=quoted", "7,\"-625,50\"", "8,a;=b");
    desk.put("l.csv", "k,v\n1,a\n" + String.join("\n", missed))
        .job("", "on: [k]", "")
        .run()
        .exits(0);

    for (String export : List.of("m.csv", "m.xlsx")) {
      tagjoin("show", "unmatched", desk.path("out"), "--to", desk.path(export)).exits(0);
    }
    desk.put("first.csv", "k,v\n9,z\n");

    assertThat(Files.readString(desk.path("m.csv"))).contains("'+49 30 1", ",\"-625,50\"");
    for (String export : List.of("m.csv", "m.xlsx")) {
      assertThat(join(export, "--type", "anti", "--select", "k,v").exits(0).out().lines().skip(1))
          .containsExactlyInAnyOrderElementsOf(missed);
      assertThat(join(export, "--type", "anti").exits(0).out())
          .startsWith("_file,_line,_reason,k,v\n");
      assertThat(join("{first.csv," + export + "}", "--type", "anti").exits(0).out().lines())
          .contains("k,v", "9,z")
          .containsAll(missed)
          .hasSize(6);
    }
  }

  @Test
  void exportThatWasSavedAgainAsksWhetherItsApostrophesAreData() throws IOException {
    List<String> missed = List.of("5,+49 30 1", "6,'=quoted");
    desk.put("l.csv", "k,v\n1,a\n" + String.join("\n", missed))
        .job("", "on: [k]", "")
        .run()
        .exits(0);
    desk.put("printed.csv", tagjoin("show", "unmatched", desk.path("out")).exits(0).out());
    tagjoin("show", "unmatched", desk.path("out"), "--to", desk.path("m.csv")).exits(0);
    String unmarked = Files.readString(desk.path("m.csv")).substring(1);
    desk.put("plain.csv", unmarked)
        .put("european.csv", unmarked.replace(',', ';').replace("\n", "\r\n"));
    try (XSSFWorkbook book = new XSSFWorkbook();
        OutputStream file = Files.newOutputStream(desk.path("m.xlsx"))) {
      XSSFSheet sheet = book.createSheet("m");
      for (String line : unmarked.lines().toList()) {
        XSSFRow row = sheet.createRow(sheet.getPhysicalNumberOfRows());
        for (String value : line.split(",", -1)) {
          row.createCell(row.getPhysicalNumberOfCells()).setCellValue(value);
        }
      }
      book.write(file);
    }

    for (String export : List.of("printed.csv", "plain.csv", "european.csv", "m.xlsx")) {
      String setting =
          "tables.left.apostrophes=" + (export.equals("printed.csv") ? "keep" : "remove");
      join(export, "--type", "anti").exits(3).says("may or may not be part of the value", setting);
      join(export, "--type", "anti", "--select", "k").exits(0);
      assertThat(
              join(export, "--type", "anti", "--select", "k,v", "--set", setting)
                  .exits(0)
                  .out()
                  .lines()
                  .skip(1))
          .containsExactlyInAnyOrderElementsOf(missed);
    }
  }

  @Test
  void onlyAFileWithTheColumnsOfShowLosesItsApostrophes() throws IOException {
    desk.put("l.csv", "\uFEFFk,v\n1,'+49 1\n")
        .put("m.csv", "_file,_line,_reason,k,v\nl.csv,2,absent,2,'=a\n");
    String remove = "tables.left.apostrophes=remove";

    assertThat(join("{l,m}.csv", "--set", remove).exits(0).out().lines())
        .containsExactlyInAnyOrder("k,v", "1,'+49 1", "2,=a");
    join("l.csv", "--set", remove).exits(2).says("no CSV file or workbook with the columns");
    desk.put("m.csv", "\u00EF\u00BB\u00BF_file,_line,_reason,k,'=v\nl.csv,2,absent,1,a\n");
    join("m.csv").exits(3).says("In the header, the apostrophe in");
  }

  private Desk.Result night(int day, String done) throws IOException {
    return desk.put("seed.csv", "k\n0\n")
        .put("in/" + day + ".csv", "k\n" + day + "\n")
        .put(
            "job.yaml",
            "{params: {day: x}, tables: {a: {path: 'in/*.csv'}, done: {path: [seed.csv, '%s']}}, from: a, joins: [{table: done, type: anti, on: [k]}], output: {path: 'wh/${day}'}}"
                .formatted(done))
        .run("-pday=2026-01-0" + day);
  }

  @ParameterizedTest
  @ValueSource(strings = {"wh/*/part-*.csv", "wh/*", "wh/**/*.csv", "w*/*/part-*"})
  void earlierOutputsThatAPathAsksForAreRead(String done) throws IOException {
    night(1, done).exits(0);
    night(2, done).exits(0);

    assertThat(desk.lines("wh/2026-01-02")).containsExactly("2");
    night(2, done).exits(2).says("in/2.csv").neverSays("part-");
  }

  @Test
  void outputsFromBeforeTheJobWasEditedAreReadToo() throws IOException {
    night(1, "wh/*").exits(0);
    night(2, "wh/*/*.csv").exits(0);
    night(3, "wh/*/*.csv").exits(0);

    assertThat(desk.lines("wh/2026-01-03")).containsExactly("3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"wh/*/part-*", "wh/*", "wh/**/*.csv", "wh/*/part-00000.csv"})
  void earlierOutputThatHasLostItsOnlyPartIsMissed(String done) throws IOException {
    night(1, done).exits(0);
    night(2, done).exits(0);
    Files.delete(desk.path("wh/2026-01-01/part-00000.csv"));

    night(3, done).exits(3).says("wh/2026-01-01 is an output whose parts are missing");
  }

  @Test
  void outputsBesideAnotherJobsOrBesideAnEnginesPartsAreNotSkippedOrReadByChance()
      throws IOException {
    desk.job("", "on: [k]", "").run("--out", desk.path("wh/o-01")).exits(0);
    String job =
        "{params: {day: x}, tables: {a: {path: l.csv}, done: {path: '%s'}}, from: a, joins:"
            + " [{table: done, type: anti, on: [k]}], output: {path: 'wh/o-${day}'}}";
    desk.put("job.yaml", job.formatted("wh/o-*")).run("-pday=02").exits(0);
    desk.run("-pday=03").exits(2).says("which this job published", "ends in part-*");

    desk.put("job.yaml", job.formatted("wh/*/part-*")).run("-pday=03").exits(0);
    desk.put("wh/spark/part-00000.csv", "k\n1\n");
    desk.run("-pday=04").exits(2).says("also wh/spark/part-00000.csv");
  }

  @Test
  void pathThatMayOrMayNotMeanThemIsRefused() throws IOException {
    night(1, "w*/*/*.csv").exits(0);
    night(2, "w*/*/*.csv")
        .exits(2)
        .says("which this job published, and no file but tagjoin's outputs");

    desk.put("wh/by-hand/a.csv", "k\n7\n");
    night(2, "wh/*/*.csv").exits(0);
    night(3, "wh/*/*.csv").exits(2).says("also wh/by-hand/a.csv, which it did not");
  }
}
