package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.stream.Streams;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unmatched and rejected rows: where they lie, as a table again, and handed to a person. */
class ReceiptsTest {
  private static final List<String> AWKWARD =
      List.of("00922", "=1+1", "-1,234.50;=2", " a\tb ", "x\r\ny \"z\"", "\u0001_x0041_", "'@é😀");

  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void write() throws IOException {
    desk =
        new Desk(folder)
            .put(
                "l.csv",
                List.of("k", "=v"),
                IntStream.range(0, AWKWARD.size())
                    .mapToObj(i -> List.of("k" + i, AWKWARD.get(i)))
                    .toList())
            .put("r.csv", "k,w\nother,p\n")
            .job("", "type: left, on: k", "");
  }

  private Desk.Result show(String kind, Object... options) {
    return Desk.tagjoin(
        Stream.concat(Stream.of("show", kind, desk.path("out")), Arrays.stream(options)).toArray());
  }

  private static List<List<String>> parse(String csv) throws IOException {
    return CSVParser.parse(csv, CSVFormat.RFC4180).stream().map(CSVRecord::toList).toList();
  }

  @Test
  void noFileButThePartsLooksLikeDataEvenWhileARunIsBlocked() throws IOException {
    desk.run().exits(0);
    desk.job("", "on: k", "format: parquet").run("--replace").exits(3);

    assertThat(Stream.concat(desk.files("out").stream(), desk.files("_tagjoin").stream()))
        .filteredOn(file -> file.toString().matches(".*\\.(csv|parquet).*"))
        .containsExactly(desk.path("out/part-00000.csv"));
  }

  @Test
  void showGivesOneTableInTheOrderOfTheInputAsTheSummarySays() throws IOException {
    desk.run("-Dmapreduce.job.reduces=3")
        .exits(0)
        .says("tagjoin show unmatched " + desk.path("out") + " --table b\n");

    List<List<String>> rows = parse(show("unmatched", "--table", "b").exits(0).out());

    assertThat(rows.get(0)).containsExactly("_file", "_line", "_reason", "k", "=v");
    assertThat(rows.stream().skip(1).map(row -> row.get(4))).isEqualTo(AWKWARD);
    assertThat(show("unmatched", "--side", "right").exits(0).out())
        .isEqualTo("_file,_line,_reason,k,w\nr.csv,2,absent,other,p\n");
    assertThat(show("rejected").exits(0).out()).isEqualTo("_file,_line,_reason,_text\n");
    assertThat(desk.path("out/_report.html"))
        .content()
        .contains("tagjoin show unmatched OUT --table b --side right");
  }

  @Test
  void workbookHasEveryValueAsText() throws Exception {
    desk.run().exits(0);

    show("unmatched", "--to", desk.path("x.XLSX")).exits(0).says("7 unmatched rows");

    try (XSSFWorkbook book = new XSSFWorkbook(Files.newInputStream(desk.path("x.XLSX")))) {
      List<Cell> cells = Streams.of(book.getSheetAt(0)).map(row -> row.getCell(4)).toList();
      assertThat(cells)
          .allMatch(
              cell ->
                  cell.getCellType() == CellType.STRING
                      && cell.getCellStyle().getDataFormatString().equals("@"));
      assertThat(cells.stream().skip(1).map(Cell::getStringCellValue)).isEqualTo(AWKWARD);
    }
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(desk.path("x.XLSX"))))
        .isEqualTo("rw-------");
  }

  @Test
  void csvForASpreadsheetHasAMarkAndRunsNothing() throws IOException {
    desk.run().exits(0);

    show("unmatched", "--to", desk.path("x.csv")).exits(0);

    assertThat(Files.readString(desk.path("x.csv")))
        .startsWith("\uFEFF_file,_line,_reason,k,'=v\n")
        .contains(",00922\n", ",'=1+1\n", ",\"'-1,234.50;'=2\"\n");
  }

  @Test
  void whatASheetCannotHoldIsRefusedAndNoFileIsLeft() throws IOException {
    desk.put("l.csv", "k\n1\n" + "x".repeat(32_768) + "\n").run().exits(0);
    show("unmatched", "--to", desk.path("x.xlsx"))
        .exits(2)
        .says("l.csv:3", "32,768 characters", ".csv");
    desk.put("l.csv", "k\n" + "1\n".repeat(1 << 20)).run("--replace").exits(0);
    show("unmatched", "--to", desk.path("x.xlsx")).exits(2).says("1,048,576 rows", "1,048,575");

    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("l.csv", "r.csv", "job.yaml", "out");
    assertThat(show("unmatched").exits(0).out()).hasLineCount((1 << 20) + 1);
  }

  @Test
  void toNeverCostsAFileOrSpoilsAnOutput() throws IOException {
    desk.run().exits(0);

    show("unmatched", "--to", desk.path("r.csv")).exits(2).says("already exists", "--replace");
    show("unmatched", "--to", desk.path("out/x.csv")).exits(2).says("inside an output");
    show("unmatched", "--to", desk.path("out/_unmatched/b/left/x.csv"))
        .exits(2)
        .says("inside an output");
    show("unmatched", "--to", desk.path("x.xls")).exits(2).says(".xlsx or .csv");
    show("unmatched", "--to", desk.path("none/x.csv"))
        .exits(2)
        .says("a folder that does not exist");
    desk.run("--out", desk.path("table/day=1")).exits(0);
    Desk.tagjoin("show", "unmatched", desk.path("table/day=1"), "--to", desk.path("table/x.csv"))
        .exits(2)
        .says("a folder of outputs");
    assertThat(desk.path("r.csv")).hasContent("k,w\nother,p");
    show("unmatched", "--to", desk.path("r.csv"), "--replace").exits(0);
    assertThat(desk.path("r.csv")).content().contains("00922");
  }

  @Test
  void showPrefersANewerBlockedRunAndSaysSo() throws IOException {
    show("unmatched").exits(2).says("holds no output");
    desk.run().exits(0);
    desk.put("l.csv", "k,v\nnew,1\nragged\n")
        .run("--replace")
        .exits(3)
        .says("tagjoin show rejected " + desk.path("out") + " --table a");
    assertThat(show("rejected").exits(0).says("was blocked", "not those of the older output").out())
        .contains("l.csv,3,too_few_fields,ragged");

    desk.put("l.csv", "").run("--replace").exits(3);
    assertThat(show("unmatched").exits(0).says("saved no rows").out()).contains("00922");
  }

  @Test
  void severalTablesNeedANameAndADamagedReceiptShowsNothing() throws IOException {
    desk.put("l.csv", "k,v\n1,a\nx\n")
        .put("r.csv", "k,w\n2,p\ny\n")
        .put(
            "job.yaml",
            """
            tables: {a: {path: l.csv, checks: {max_rejected: 1}}, b: {path: r.csv, checks: {max_rejected: 1}}, c: {path: r.csv, checks: {max_rejected: 1}}}
            from: a
            joins: [{table: b, type: left, on: k}, {table: c, type: left, on: k}]
            output: {path: out}
            """)
        .run()
        .exits(0);

    show("unmatched").exits(2).says("--table", "b, c");
    show("unmatched", "--table", "a").exits(2).says("b, c");
    show("rejected").exits(2).says("--table", "a, b, c");
    show("rejected", "--table", "a", "--side", "left").exits(2);
    assertThat(show("unmatched", "--table", "c").exits(0).out())
        .isEqualTo("_file,_line,_reason,k,v,w\nl.csv,2,absent,1,a,\n");

    Path receipt = desk.files("out/_rejected/a").get(0);
    Files.writeString(receipt, Files.readString(receipt).replace(",x", ",z"));
    assertThat(show("rejected", "--table", "a").exits(3).says("missing or damaged").out())
        .isEmpty();
  }

  @Test
  void receiptsAreATableOfTheRowsAsTheyWereNightAfterNight() throws Exception {
    try (Duck duck = new Duck()) {
      duck.execute(
          "copy (from (values ('1', '', 'a'), ('2', null, '=1'), ('3', '\\N', '\"\"')) t(k, v, _file)) to '%s' (format parquet)"
              .formatted(desk.path("l.csv")));
    }
    desk.run("-Dmapreduce.job.reduces=2").exits(0);
    PathUtils.copyDirectory(
        desk.path("out/_unmatched/b/left"), Files.createDirectory(desk.path("copy")));

    Desk.tagjoin(
            "join",
            desk.path("copy/*"),
            desk.path("r.csv"),
            "--on",
            "k",
            "--out",
            desk.path("second"))
        .exits(0);
    Desk.Result third =
        Desk.tagjoin(
                "join",
                desk.path("second/_unmatched/right/left"),
                desk.path("r.csv"),
                "--on",
                "k",
                "--type",
                "anti")
            .exits(0);

    assertThat(third.neverSays("skipped").out().lines())
        .containsExactlyInAnyOrder("k,v,_file", "1,\"\",a", "2,,=1", "3,\\N,\"\"\"\"\"\"");
    assertThat(show("unmatched").exits(0).out()).startsWith("_file,_line,_reason,k,v,_file_2\n");
  }

  @Test
  void fileThatOnlyHasAReceiptsNameIsStillSkipped() throws IOException {
    desk.put("d/a.csv", "k\n1\n").put("d/_part-00000.txt", "k\n2\n");

    assertThat(
            Desk.tagjoin("join", desk.path("d"), desk.path("r.csv"), "--on", "k", "--type", "anti")
                .exits(0)
                .says("_part-00000.txt")
                .out())
        .isEqualTo("k\n1\n");
  }

  @Test
  void receiptsOfFormat1AreShownAndReadWithoutTheirGuard() throws IOException {
    PathUtils.copyDirectory(
        Path.of("../pipeline/src/test/resources/format-1/out"),
        Files.createDirectory(desk.path("out")));
    desk.put(
        "old/_unmatched/b/left/part-00001.csv",
        "_file,_line,_reason,k,'=v\nl.csv,2,absent,'7,\"'-1,234.50\"\n");

    assertThat(show("unmatched").exits(0).says("format 1").out())
        .hasLineCount(3)
        .contains("number_format");
    assertThat(
            Desk.tagjoin(
                    "join",
                    desk.path("old/_unmatched/b/left"),
                    desk.path("r.csv"),
                    "--on",
                    "k",
                    "--type",
                    "anti")
                .exits(0)
                .says("apostrophe")
                .out())
        .isEqualTo("k,=v\n'7,\"-1,234.50\"\n");
  }
}
