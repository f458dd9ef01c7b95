package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.report.Report;

/** Whole jobs over tables as they are delivered. */
class IntakeTest {
  private static final String EUROPEAN =
      "types: {amount: {type: 'decimal(12,2)', decimal: ',', thousands: .}, at: {type: timestamp,"
          + " pattern: 'dd.MM.yy HH:mm', first_year: 1950}}";

  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void write() throws IOException {
    desk = new Desk(folder).put("r.csv", "k,w,unused\n1,p,x\n2,q,y\n");
  }

  private String header(String receipts) throws IOException {
    return Files.readAllLines(desk.files("out/" + receipts).get(0))
        .get(0)
        .replace("_file,_line,_reason,", "");
  }

  @Test
  void notationLandsAsTypedParquetAndStaysAsWrittenInCsvAndReceipts() throws Exception {
    desk.put("l.csv", "k;amount;at\n1;1.234,50;31.01.26 9:05\n7;0,07-;01.02.80 00:00\n");

    desk.job(EUROPEAN, "type: left, on: k", "format: parquet, timestamps: int96").run().exits(0);
    try (Duck duck = new Duck()) {
      assertThat(
              duck.query(
                  "select amount || ' ' || \"at\" from '%s' order by k"
                      .formatted(desk.path("out/*.parquet"))))
          .containsExactly("1234.50 2026-01-31 09:05:00", "-0.07 1980-02-01 00:00:00");
    }
    assertThat(desk.lines("out/_unmatched/b/left"))
        .containsExactly("l.csv,3,absent,7,0,07-,01.02.80 00:00");
    desk.job(EUROPEAN, "on: k", "select: [amount, at]").run("--replace").exits(0);
    assertThat(desk.rows("out")).containsExactly(List.of("1.234,50", "31.01.26 9:05"));
  }

  @Test
  void keysInTwoNotationsCompareByValueAndMergeInThePlainOne() throws IOException {
    desk.put("l.csv", "amount;at\n1.234;31.01.26 00:00\n5,00-;01.02.26 00:00\n")
        .put("r.csv", "amount,at\n1234.0,2026-01-31\n1.23,2026-01-31\n")
        .put(
            "job.yaml",
            """
            tables: {a: {path: l.csv, %s}, b: {path: r.csv, types: {amount: "decimal(12,2)", at: date}}}
            from: a
            joins: [{table: b, type: full, on: [amount, at]}]
            output: {path: out}
            """
                .formatted(EUROPEAN))
        .run()
        .exits(0);

    assertThat(desk.lines("out"))
        .containsExactly(
            "-5.00,2026-02-01 00:00:00", "1.23,2026-01-31 00:00:00", "1234.00,2026-01-31 00:00:00");
  }

  @Test
  void valueInAnotherNotationIsToldTheSetting() throws IOException {
    desk.put("l.csv", "k;amount;at\n1;1.234,50;31/01/2026\n")
        .job("types: {amount: decimal, at: date}", "on: k", "")
        .run()
        .exits(3)
        .says("decimal: \",\"", "pattern: \"dd/MM/yyyy\"");
    desk.put("l.csv", "k;amount;at\n1;1,234.50;2026-01-31\n")
        .job(EUROPEAN, "on: k", "")
        .run()
        .exits(3)
        .says("with the declared decimal and thousands marks", "with the pattern dd.MM.yy HH:mm");
  }

  @Test
  void selectReadsOnlyWhatTheJobNamesAndWhatATableKeeps() throws IOException {
    desk.put("d/1.csv", "k,v,n,note\n9,a,1,x\n").put("d/2.csv", "n,extra,v,K\n2,e,b,1\n");

    job("types: {n: integer}", "select: [v, w]").run().exits(0);
    assertThat(List.of(header("_unmatched/b/left"), header("_unmatched/b/right")))
        .containsExactly("k,v,n", "k,w");
    assertThat(desk.lines("out")).containsExactly("b,p");
    assertThat(desk.report().tables().get("a").inputs())
        .containsExactly(
            new Report.Input("d/1.csv", 19, 1, null, null, null),
            new Report.Input("d/2.csv", 20, 1, null, null, null));

    job("keep: [note]", "select: [v, w]")
        .run("--replace")
        .exits(3)
        .says("d/2.csv:1", "lacks \"note\"");
    job("keep: all", "select: [v, w]").run("--replace").exits(3).says("adds \"extra\"");
    job("keep: [nope]", "select: [v, w]")
        .run("--replace")
        .exits(2)
        .says("no column 'nope' in a", "names it in 'keep'");
    job("", "select: [nite]").run("--replace").exits(2).says("Did you mean 'note'");
  }

  private Desk job(String left, String output) throws IOException {
    desk.job(left, "on: k", output);
    return desk.put("job.yaml", Files.readString(desk.path("job.yaml")).replace("l.csv", "d"));
  }

  @Test
  void nameThatOnlyAClashGivesStillResolves() throws IOException {
    desk.put("l.csv", "k,w,v\n1,left,a\n").job("", "on: k", "select: [b_w]").run().exits(0);

    assertThat(desk.path("out/part-00000.csv")).hasContent("b_w\np");
  }

  @Test
  void footersFiguresStayOutOfTheReport() throws IOException {
    desk.put("l.csv", "k,v\n1,314.15\nTRL,1,271.82\n")
        .job("footer: ['TRL,{rows},{sum v}']", "on: k", "")
        .run("--report", desk.path("report.json"))
        .exits(3)
        .says("314.15", "271.82");

    assertThat(desk.path("report.json"))
        .content()
        .contains("\"a.footer\"", "\"a.coverage\"", "\"read\": 2")
        .doesNotContain("314.15", "271.82");
  }

  @Test
  void workbookFromAnotherLibraryJoinsFromInsideAZipOnEitherSide() throws IOException {
    try (XSSFWorkbook book = new XSSFWorkbook();
        ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(desk.path("drop.zip")))) {
      var sheet = book.createSheet();
      var dates = book.createCellStyle();
      dates.setDataFormat((short) 14);
      sheet.createRow(0).createCell(0).setCellValue("k");
      sheet.getRow(0).createCell(1).setCellValue("day");
      sheet.createRow(1).createCell(0).setCellValue(2);
      sheet.getRow(1).createCell(1).setCellValue(LocalDate.of(2026, 1, 31));
      sheet.getRow(1).getCell(1).setCellStyle(dates);
      zip.putNextEntry(new ZipEntry("a.xlsx"));
      book.write(CloseShieldOutputStream.wrap(zip));
    }

    assertThat(
            Desk.tagjoin("join", desk.path("drop.zip"), desk.path("r.csv"), "--on", "k")
                .exits(0)
                .out())
        .isEqualTo("k,day,w,unused\n2,2026-01-31,q,y\n");
    assertThat(
            Desk.tagjoin("join", desk.path("r.csv"), desk.path("drop.zip"), "--on", "k")
                .exits(0)
                .out())
        .isEqualTo("k,w,unused,day\n2,q,y,2026-01-31\n");
  }

  @Test
  void nestedJsonIsRefusedByNameOnlyIfUsed() throws IOException {
    desk.put("l.csv", "{\"k\": 1, \"tags\": [1], \"v\": \"\"}\n");

    desk.job("", "on: k", "").run().exits(2).says("'a.tags' is nested");
    desk.job("", "on: k", "select: [k, v, w]").run().exits(0);
    assertThat(desk.path("out/part-00000.csv")).hasContent("k,v,w\n1,\"\",p");
  }

  @Test
  void numberIsNeverReadAThousandTimesTooLarge() throws IOException {
    desk.put("l.csv", "{\"k\": 1.234}\n");
    desk.job("", "on: [{left: k, how: number, left_thousands: .}]", "")
        .run()
        .exits(2)
        .says("may store 'k' as numbers", "types:");

    desk.put("l.csv", "k;amount;at\n1;0.123;\n");
    desk.job(EUROPEAN, "on: k", "")
        .run()
        .exits(3)
        .says("\"0.123\" in column 'amount' does not fit");
  }
}
