package tagjoin.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A delivery that comes again, under another dress or with corrections. */
class ResendIT {
  private static final String LATEST = "unique: {by: [k], latest: _file}";

  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void open() throws IOException {
    desk = new Desk(folder).put("r.csv", "k\n1\n");
  }

  private void job(String table) throws IOException {
    desk.put(
        "job.yaml",
        "{params: {day: 2026-01-01}, tables: {a: {path: 'in/${day}', %s}, b: {path: r.csv}}, from: a, joins: [{table: b, type: left, on: [k]}], output: {path: 'out/${day}', select: [k]}}"
            .formatted(table));
  }

  private static String rows(int first, int last, String line) {
    return IntStream.rangeClosed(first, last).mapToObj(line::formatted).collect(joining());
  }

  private Desk.Result runWith(String first, String second) throws IOException {
    return desk.put("in/2026-01-01/o-1.csv", "k,v\n" + first)
        .put("in/2026-01-01/o-2.csv", "k,v\n" + second)
        .run("--replace");
  }

  @Test
  void yesterdaysRowsBlockUnderANewTitleInAnotherOrderAndInAnotherDialect() throws IOException {
    job("footer: ['Printed *']");
    desk.put("in/2026-01-01/o.csv", "Monday\n\nk,v\n" + rows(1, 300, "%d,a\n") + "Printed 1\n")
        .run()
        .exits(0);
    String again = rows(151, 300, "\"%d\";\"a\"\r\n") + "\r\n" + rows(1, 150, "%d;a\r\n");

    desk.put("in/2026-01-02/o.csv", "Tuesday\n\nk;v\n" + again + "Printed 2\n")
        .run("-pday=2026-01-02")
        .exits(3)
        .says("in/2026-01-02/o.csv has the same rows as in/2026-01-01/o.csv");
  }

  @Test
  void reportWithOnlyTheDigestOfTheWholeFileStillCatchesThatFile() throws IOException {
    job("");
    String file = "k,v\n" + rows(1, 300, "%d,a\n");
    desk.put("in/2026-01-01/o.csv", file).put("in/2026-01-02/o.csv", file).run().exits(0);
    String report = "out/2026-01-01/_report.json";
    desk.put(report, Files.readString(desk.path(report)).replace("records_digest", "unknown"));

    desk.run("-pday=2026-01-02").exits(3).says("has the same rows as");
  }

  @Test
  void filesBlockFromNineTenthsOfTheLargerOnesRows() throws IOException {
    job("where: {v: {not: [a]}}, checks: {min_rows: 0}");

    runWith(rows(1, 1000, "%d,a\n"), rows(102, 1101, "%d,a\n")).exits(0);
    runWith(rows(1, 1000, "%d,a\n"), rows(101, 1100, "%d,a\n"))
        .exits(3)
        .says("o-1.csv and in/2026-01-01/o-2.csv share 900 rows");
    desk.run("--replace", "--accept", "a.repeated_files").exits(0);
  }

  @Test
  void filesThatAreSmallOrDifferInAnUnusedColumnOrLieInTwoPartitionsPass() throws IOException {
    job("");

    runWith(rows(1, 99, "%d,a\n"), rows(1, 98, "%d,a\n")).exits(0);
    desk.put("in/2026-01-02/shop=1/o.csv", "k,v\n" + rows(1, 200, "%d,c\n"))
        .put("in/2026-01-02/shop=2/o.csv", "k,v\n" + rows(1, 199, "%d,c\n"))
        .put("in/2026-01-02/shop=2/p.csv", "k,v\n" + rows(1, 199, "%d,d\n"))
        .run("-pday=2026-01-02")
        .exits(0);
  }

  @Test
  void underUniqueOnlyAKeyThatWasWithdrawnBlocks() throws IOException {
    job(LATEST);

    runWith(rows(1, 1000, "%d,old\n"), rows(1, 1050, "%d,new\n")).exits(0);
    runWith(rows(1, 1000, "%d,old\n"), rows(1, 500, "%d,new\n")).exits(0);
    runWith(rows(1, 1000, "%d,old\n"), rows(2, 1050, "%d,new\n"))
        .exits(3)
        .says("o-2.csv has 999 of the keys of in/2026-01-01/o-1.csv, and lacks 1.");
  }

  @Test
  void correctionIsFoundAmongManyFiles() throws IOException {
    job("");
    for (int n = 0; n < 60; n++) {
      desk.put(
          "in/2026-01-01/o-" + n + ".csv",
          "k,v\n" + rows(1, 50, "%d,usual\n") + rows(1, 100, "%d,v" + n + "\n"));
    }
    desk.put("in/2026-01-01/z.csv", "k,v\n" + rows(1, 50, "%d,usual\n") + rows(1, 90, "%d,v7\n"));

    desk.run("-Dmapreduce.job.reduces=3")
        .exits(3)
        .says("o-7.csv and in/2026-01-01/z.csv share 140 rows");
  }

  /** The orders from {@code first} to 600. The job does not use their amount. */
  private static String orders(int first, String columns) {
    return "select %s from (select i k, (i / 10)::decimal(9,2) amount, i %% 2 = 0 paid from range(%d, 601) t(i))"
        .formatted(columns, first);
  }

  private void save(String query, String file, String options) throws Exception {
    Files.createDirectories(desk.path("in/" + file).getParent());
    try (Duck duck = new Duck()) {
      duck.execute("copy (%s) to '%s' %s".formatted(query, desk.path("in/" + file), options));
    }
  }

  @ParameterizedTest
  @CsvSource({"csv, csv", "csv, json", "csv, parquet", "parquet, parquet", "parquet, csv"})
  void resendIsFoundInAnyFormatAndOrderOfColumnsAndSpellingOfNumbers(String first, String again)
      throws Exception {
    for (String table : List.of("", "keep: all")) {
      job(table);
      String respelt =
          first.equals(again) && first.equals("parquet")
              ? "paid, amount, k"
              : "paid, amount::double amount, k";
      save(orders(1, "*"), "2026-01-01/o." + first, "");
      save(orders(1, respelt) + " order by k desc", "2026-01-02/o." + again, "");

      desk.run("--replace").exits(0);
      desk.run("-pday=2026-01-02")
          .exits(3)
          .says("has the same rows", "as in/2026-01-01/o." + first);
    }
  }

  @ParameterizedTest
  @CsvSource({"csv, csv", "csv, json", "parquet, parquet"})
  void correctionIsFoundInAnyFormatThoughTheJobLeavesColumnsOut(String first, String again)
      throws Exception {
    job("");
    save(orders(1, "*"), "2026-01-01/o-1." + first, "");
    save(orders(21, "paid, amount, k") + " order by k desc", "2026-01-01/o-2." + again, "");

    desk.run().exits(3).says("share 580 rows");
  }

  @Test
  void correctionThatASpreadsheetRespeltIsFound() throws IOException {
    job("keep: all");

    runWith(rows(1, 300, "%1$d,%1$d.50\n"), rows(11, 300, "%1$d,%1$d.5\n"))
        .exits(3)
        .says("share 290 rows");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "parquet"})
  void filesWithTheSameKeysAndOtherValuesInUnusedColumnsPass(String format) throws Exception {
    job("");
    save(orders(1, "k, date '2026-01-01' d"), "2026-01-01/o." + format, "");
    save(orders(1, "k, date '2026-01-02' d") + " order by k desc", "2026-01-02/o-1." + format, "");
    save(orders(2, "k, date '2026-01-03' d"), "2026-01-02/o-2." + format, "");

    desk.run().exits(0);
    desk.run("-pday=2026-01-02").exits(0);
  }

  /**
   * A nested column is never read, so the footer stands in for the unused ones, as in a large file.
   */
  @Test
  void parquetWhoseUnusedColumnsAreNotReadIsKnownByItsFooter() throws Exception {
    job("");
    String columns = "k, amount, [1] tags";
    save(orders(1, columns), "2026-01-01/o.parquet", "");
    save(orders(1, columns), "2026-01-02/o.parquet", "(kv_metadata {exported: 'again'})");
    save(orders(1, columns) + " order by k desc", "2026-01-03/o.parquet", "");
    save(orders(1, "k, amount + 99 amount, [1] tags"), "2026-01-04/o.parquet", "");

    desk.run().exits(0);
    desk.run("-pday=2026-01-02").exits(3).says("has the same rows");
    desk.run("-pday=2026-01-03").exits(3).says("has the same rows");
    desk.run("-pday=2026-01-04").exits(0);
    save(orders(21, columns), "2026-01-01/corrected.parquet", "");
    desk.run("--replace").exits(3).says("share 580 rows");
  }

  @Test
  void amountsThatMoveToAnotherUnusedColumnPass() throws IOException {
    job("");
    desk.put("in/2026-01-01/o.csv", "k,debit,credit\n" + rows(1, 400, "%d,5,\n")).run().exits(0);

    desk.put("in/2026-01-02/o.csv", "k,debit,credit\n" + rows(1, 400, "%d,,5\n"))
        .run("-pday=2026-01-02")
        .exits(0);
  }

  @Test
  void linesThatDifferOnlyInAnUnusedObjectPass() throws IOException {
    job("");

    desk.put("in/2026-01-01/a.json", rows(1, 400, "{\"k\": %d, \"at\": {\"day\": 1}}\n"))
        .put("in/2026-01-01/b.json", rows(1, 400, "{\"k\": %d, \"at\": {\"day\": 2}}\n"))
        .run()
        .exits(0);
  }

  @Test
  void sameRecordsInAnotherLayoutOrFormatBlock() throws IOException {
    desk.put("in/a.csv", "k,v\n" + rows(1, 300, "%d,a\n"));
    for (String again :
        List.of(
            "v,k\n" + rows(1, 300, "a,%d\n"),
            "k,v,\n" + rows(1, 300, "%d,a,\n"),
            ",k,v\n" + rows(1, 300, "%1$d,%1$d,a\n"),
            rows(1, 300, "{\"v\": \"a\", \"k\": %d}\n"))) {
      Desk.tagjoin("join", desk.put("in/b", again).path("in"), desk.path("r.csv"), "--on", "k")
          .exits(3)
          .says("have the same rows");
    }
  }
}
