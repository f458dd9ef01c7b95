package tagjoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Advice is applied as it is printed, and what it promised must come true. */
class AdviceTest {

  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void open() {
    desk = new Desk(folder);
  }

  /** The pairs of row numbers that match. */
  private List<List<String>> pairs(String on) throws IOException {
    desk.job("", "type: left, " + on, "select: [ln, rn]").run("--replace").exits(0);
    return desk.rows("out").stream().filter(row -> !row.get(1).isEmpty()).toList();
  }

  @Test
  void mergeIsToldEvenOfKeysThatAllMatchNowAndOnlyIfThereIsOne() throws IOException {
    desk.put("l.csv", "k\nxy\n9r\n9R\n").put("r.csv", "k\nXY\n9r\n9R\n").job("", "on: k", "");
    desk.run()
        .exits(0)
        .says(
            "1 row would match with on: [k:ignore-case] (\"xy\" and \"XY\"), but it would merge"
                + " distinct keys, such as \"9r\" and \"9R\" in b");

    desk.put("l.csv", "k\nxy\n9r\n")
        .put("r.csv", "k\nXY\n9r\n")
        .run("--replace")
        .exits(0)
        .says("k:ignore-case")
        .neverSays("merge");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              k:date   | 2026-01-31 14:05:00       | 2026-01-31 | It has a time of day
              k:date   | 2026-01-31T14:05:00.25Z   | 2026-01-31 | It has a time of day
              k:date   | 31/01/2026                | 2026-01-31 | does not guess
              k:date   | 1.31.26 9:30              | 2026-01-31 | does not guess
              k:date   | 2026-01-31 14:05:00       | 2026-01-31 09:00 | It has a time of day
          k:date   | 17-DEC-80                 | 1980-12-17 | century
              k:number | 1.234,50                  | 1234.5     | marks differ
              k:number | 3,5                       | 3.5        | marks differ
              {left: k, how: date, left_pattern: dd/MM/yyyy} | 31/01/2026 10:00 | 2026-01-31 | It has a time of day
          """)
  void settingForAnUnreadableKeyReadsIt(String key, String left, String right, String cause)
      throws IOException {
    desk.put("l.csv", List.of("ln", "k"), List.of(List.of("1", left)))
        .put("r.csv", "rn,k\n2," + right + "\n");
    assertThat(pairs("on: [" + key + "]")).isEmpty();
    String advice = desk.report().warnings().get(1);

    assertThat(advice).contains(cause).doesNotContain(left);
    assertThat(pairs(advice.substring(advice.indexOf("on: [")))).containsExactly(List.of("1", "2"));
  }

  @Test
  void everyUnreadableColumnIsNamedWithItsOwnCause() throws IOException {
    desk.put("l.csv", "d,n\n31/02/2026,NaN\n01/02/2026,ab0001\n2026-02-01,1\n")
        .put("r.csv", "d,n\n2026-02-01,1\n");

    desk.job("", "type: left, on: [{left: d, how: date, left_pattern: dd/MM/yyyy}, n:number]", "")
        .run()
        .exits(0)
        .says(
            "in 'd', such as \"31/02/2026\" at l.csv:2. That date does not exist",
            "It does not follow the pattern dd/MM/yyyy",
            "2 rows of a had an unreadable key in 'n', such as \"NaN\" at l.csv:2. It is not a"
                + " number")
        .neverSays("month-first", "left_decimal");
  }

  @Test
  void everyFailingColumnIsNamedAndNoLimitThatLetsAllRowsGo() throws IOException {
    desk.put("l.csv", "k,x,y,z\n1,a,b,1\n2,c,d,1\n1,e,f,g\n").put("r.csv", "k\n1\n");

    desk.job("types: {x: integer, y: date, z: integer}", "on: k", "")
        .run()
        .exits(3)
        .says(
            "3 in 'x'",
            "3 in 'y'",
            "1 in 'z'",
            "raising max_rejected would not help",
            "The cause is its 3 rejected rows")
        .neverSays("min_rows: ", "max_rejected: ");
  }

  static Stream<Arguments> filesAndTheirSettings() {
    return Stream.of(
        Arguments.of(
            "k,v\n1,\"said \\\"hi\\\" twice\"\n", "", "escape: '\\'", "1,said \"hi\" twice"),
        Arguments.of("k,v\n1,\"said \\\"hi\\\"\"\n", "", "escape: '\\'", "1,said \"hi\""),
        Arguments.of("k,v\n1,\"5\\\"\"\n", "", "escape: '\\'", "1,5\""),
        Arguments.of("k\tv\n1\ta\\\tb\n", "", "escape: mysql", "1,a\tb"),
        Arguments.of(
            "\"k\",\"v\"\n\"7\",1,\"a\"\n",
            "skip_lines: 1, ",
            "columns: [row_name, k, v]",
            "7,1,a"),
        Arguments.of("k\u0001v\n1\u0001a\n", "", "delimiter: \"\\u0001\"", "1,a"),
        Arguments.of("k,v\n1,a\nTotal\n", "", "skip_rows: [\"Total\"]", "1,a"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("filesAndTheirSettings")
  void fileThatNeedsASettingIsToldThatSetting(
      String file, String besides, String setting, String row) throws IOException {
    desk.put("l.csv", file).put("r.csv", "k\n1\n");
    desk.job("", "on: k", "").run().exits(3).says(setting).neverSays("max_rejected: ");

    desk.job(besides + setting, "on: k", "").run().exits(0);

    assertThat(desk.lines("out")).containsExactly(row);
  }

  @Test
  void delimiterMayBeACodeAndAWrongOneIsNamed() throws IOException {
    desk.put("l.csv", "1\u0001a\n2\u0001b\n").put("r.csv", "k\n1\n");

    desk.job("columns: [k, v], delimiter: ';'", "on: k", "")
        .run()
        .exits(3)
        .says("separated by \"\\u0001\", not by the declared \";\"");
    desk.job("columns: [k, v], delimiter: '\\001'", "on: k", "").run().exits(0);

    assertThat(desk.lines("out")).containsExactly("1,a");
  }

  @Test
  void deflateIsNamedAsCompression() throws IOException {
    try (OutputStream out = new DeflaterOutputStream(Files.newOutputStream(desk.path("l.csv")))) {
      out.write("k,v\n1,a\n2,b\n".getBytes(UTF_8));
    }

    desk.put("r.csv", "k\n1\n")
        .job("", "on: k", "")
        .run()
        .exits(3)
        .says("compressed with deflate")
        .neverSays("encoding");
  }

  @Test
  void shareIsGivenBesideTheLimitThatItPasses() throws IOException {
    desk.put("l.csv", "k\n" + "1\n".repeat(1782) + "2\n".repeat(218)).put("r.csv", "k\n1\n");

    desk.job("", "on: k, checks: {max_unmatched_left: 2%}", "")
        .run()
        .exits(3)
        .says("218 of 2,000 rows of 'a' unmatched (10.9%), and max_unmatched_left is 2%");
  }

  @Test
  void outputThatIsReadAsATableWarnsOnlyOfWhatIsNotOurs() throws IOException {
    desk.put("l.csv", "k\n1\n2\n")
        .put("r.csv", "k\n1\n")
        .job("", "type: left, on: k", "")
        .run()
        .exits(0);
    Object[] again = {"join", desk.path("out"), desk.path("r.csv"), "--on", "k"};

    Desk.tagjoin(again).exits(0).neverSays("skipped");

    desk.put("out/_late.csv", "k\n3\n");
    Desk.tagjoin(again).exits(0).says("out/_late.csv (starts with '_')").neverSays("_report");

    Files.delete(desk.path("out/_report.json"));
    Desk.tagjoin(again).exits(0).says("out/_unmatched (a folder)");
  }

  @Test
  void reportHasEveryWarningOfTheSummaryWithoutItsValues() throws IOException {
    desk.put("l.csv/a.csv", "k\nsecret\n")
        .put("l.csv/old/b.csv", "")
        .put("l.csv/_SUCCESS", "")
        .put("r.csv", "k\nSECRET\n");

    desk.job("", "type: left, on: k", "")
        .run()
        .exits(0)
        .says("No row matches", "would match", "skipped");

    assertThat(desk.report().warnings())
        .containsExactly(
            "No row matches at all. Keys of a: (withheld). Keys of b: (withheld).",
            "1 row would match with on: [k:ignore-case] ((withheld) and (withheld))",
            "Table 'a' skipped l.csv/old (a folder).");
  }

  @Test
  void notationIsNotOfferedWhereItWouldSpoilMoreKeysThanItReads() throws IOException {
    desk.put("l.csv", "k;v\n1.500;a\n2.25;b\n1.234,5;c\n")
        .put("r.csv", "k\n1.5\n1500\n")
        .job("", "on: [k:number]", "");
    desk.run().exits(0).says("could misread the 2 rows whose key parses now").neverSays("on: [");

    desk.put("l.csv", "k;v\n1.500;a\n2,25;b\n1.234,5;c\n")
        .run("--replace")
        .exits(0)
        .says("Beware that the 1 row whose key parses now", "on: [{");
  }

  @Test
  void noExactCountIsPromisedAgainstADouble() throws IOException {
    desk.put("l.csv", "k\n0.10\n").put("r.csv", "k\n0.1\n0.10000000000000001\n");

    desk.job("types: {k: double}", "type: left, on: k", "")
        .run()
        .exits(0)
        .says("About 1 row would match", "may merge distinct keys");
  }

  @Test
  void orderThatAnyRowRulesOutIsNotOffered() throws IOException {
    desk.put("l.csv", "k\n01/02/2024\n12/25/2024\n").put("r.csv", "k\n2024-01-02\n");

    desk.job("", "type: left, on: [k:date]", "")
        .run()
        .exits(0)
        .says("left_pattern: MM/dd/yyyy")
        .neverSays("dd/MM");
  }
}
