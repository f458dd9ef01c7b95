package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.report.Report;

/** A join's {@code compare}, from the job file to the summary and the receipts. */
class CompareTest {
  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void open() {
    desk = new Desk(folder);
  }

  private Desk.Result compare(String left, String right, String join) throws IOException {
    return desk.put("l.csv", left.replace('/', '\n'))
        .put("r.csv", right.replace('/', '\n'))
        .job("", "type: full, on: k, " + join, "select: [k, _status]")
        .run("--replace");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v                        | a          | a          | same
          v                        | ''         | ''         | same
          v                        | ''         | a          | left_null
          v                        | a          | ''         | right_null
          v                        | 'a '       | a          | spelling
          v                        | a          | A          | letter_case
          v                        | 1.0        | 1          | number_format
          v                        | 1.5        | 15         | value
          v                        | 20260131   | 2026-01-31 | date_format
          v:text                   | 'a '       | a          | same
          v:number                 | 1.0        | 1          | same
          v:number                 | n.a.       | n.a.       | same
          v:number                 | n.a.       | 1          | unreadable
          v:date                   | 20260131   | 2026-01-31 | same
          {left: v, within: 0.1}   | 0.3        | 0.2        | tolerated
          {left: v, within: 0.1}   | 0.3        | 0.19999999999999999999 | value
          {left: v, within: 0.1}   | ''         | 0          | left_null
          {left: v, within: 50%}   | -1         | -2         | tolerated
          {left: v, within: 1}     | 1e999999999 | 1         | value
          {left: v, how: number, left_decimal: ",", left_thousands: .} | 1.000 | 1.000 | value
          """)
  void cellHasTheStatusOrTheReasonThatItsSettingGives(
      String entry, String left, String right, String wanted) throws IOException {
    compare("k,v/1," + left, "k,v/1," + right, "compare: [" + entry + "]").exits(0);

    boolean differs = !wanted.matches("same|tolerated");
    assertThat(desk.lines("out")).containsExactly("1," + (differs ? "different" : wanted));
    assertThat(desk.lines("out/_different/b"))
        .isEqualTo(
            differs
                ? List.of(String.join(",", "1", "v", left, right, "l.csv:2", "r.csv:2", wanted))
                : List.of());
  }

  @Test
  void bankExampleBridgesItsTotalsAndKeepsThemOutOfTheReport() throws IOException {
    Desk.Result result =
        Desk.tagjoin("run", "../conf/examples/bank.yaml", "--out", desk.path("out")).exits(0);

    assertThat(result.err().replaceAll(" +", " "))
        .contains(
            "4 same, 1 tolerated, 2 different",
            """
             total of statement 5010.54
             − total of ledger 4552.05
             = gap, made of 458.49
             only in statement -12.50
             − only in ledger -480.00
             + differences -9.00
             + tolerated -0.01
            """);
    assertThat(Files.readString(desk.path("out/_report.json")))
        .doesNotContain("5010.54", "458.49", "301.45");
    assertThat(Files.readString(desk.path("out/_report.html")))
        .contains("5010.54", "458.49")
        .doesNotContain("301.45");
    Desk.tagjoin("verify", desk.path("out")).exits(0);
    assertThat(Desk.tagjoin("plan", "../conf/examples/bank.yaml").out())
        .contains("compares  Booked, Payee, Amount");
  }

  @Test
  void rowWithSeveralPartnersGetsALineOfItsOwnInTheBridge() throws IOException {
    Desk.Result result =
        compare(
            "k,v/1,5/1,6/2,x",
            "k,v/1,5/2,1",
            "compare: [v:number], checks: {cardinality: many-to-one}");

    assertThat(result.exits(0).err().replaceAll(" +", " "))
        .contains(
            "= gap, made of 5\n",
            "+ differences 0\n",
            "+ rows matched again 5\n",
            "leave out 1 value");
  }

  @Test
  void adviceIsOneSettingThatMendsEveryColumnWhichOnlyLooksDifferent() throws IOException {
    String left = "k,a,b,c,d/1,Ab,1.0,é,1/2,x,2,y,2";
    String right = "k,a,b,c,d/1,AB,1,E,1.1/2,x,3,y,2";

    String err =
        compare(left, right, "compare: {all: true, columns: [{left: d, within: 0.5}]}")
            .exits(0)
            .says(
                "'a' differs only by letter case;",
                "'b' differs only by how numbers are written in 1 of its 2")
            .err();
    compare(left, right, StringUtils.substringBetween(err, "in those columns, set ", ".\n"))
        .exits(0);

    assertThat(desk.lines("out")).containsExactly("1,tolerated", "2,different");
  }

  @Test
  void allSkipsTheKeyAndExceptionsAndNamesWhatOneSideLacks() throws IOException {
    compare("k,V,at,old/1,a,1,x", "new,at,v,k/y,2,a,1", "compare: {all: true, except: [at]}")
        .exits(0)
        .says("Only 'a' has the column 'old'", "Only 'b' has the column 'new'");

    assertThat(desk.report().joins().get(0).compare())
        .isEqualTo(new Report.Compared(1, 0, 0, Map.of("V", 0L), List.of("old"), List.of("new")));
  }

  @Test
  void tooManyDifferencesBlockAndCanBeShownAndAccepted() throws IOException {
    compare("k,v/1,a/2,b", "k,v/1,a/2,=c", "compare: all, checks: {max_different: 49%}")
        .exits(3)
        .says("1 of 2 pairs different (50%)");

    assertThat(Desk.tagjoin("show", "different", desk.path("out")).exits(0).out())
        .isEqualTo(
            "k,_column,_left,_right,_left_at,_right_at,_reason\n2,v,b,=c,l.csv:3,r.csv:3,value\n");
    desk.run("--accept", "b.max_different").exits(0);
    assertThat(
            Desk.tagjoin(
                    "join",
                    desk.path("out/_different/b"),
                    desk.path("l.csv"),
                    "--on",
                    "k",
                    "--select",
                    "v,_right")
                .exits(0)
                .out())
        .isEqualTo("v,_right\nb,=c\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "k,v/1,a/1,b|k,v/1,a|l.csv:2 and l.csv:3",
        "k,v/1,a|k,v/2,a/1,a/1,a|r.csv:3 and r.csv:4"
      })
  void repeatedKeyBlocksWithBothPlaces(String left, String right, String places)
      throws IOException {
    compare(left, right, "compare: all").exits(3).says(places, "tells those rows apart");
  }

  @Test
  void statusOfAnEarlierJoinReachesTheOutputAndWinsOverAColumnOfThatName() throws IOException {
    desk.put("l.csv", "k,v,_status\n1,a,mine\n2,b,mine\n")
        .put("r.csv", "k,v\n1,a\n2,x\n")
        .put("c.csv", "k,w\n2,q\n3,r\n")
        .put(
            "job.yaml",
            """
            tables: {a: {path: l.csv}, b: {path: r.csv}, c: {path: c.csv}}
            from: a
            joins: [{table: b, on: k, compare: [v]}, {table: c, type: full, on: k}]
            output: {path: out, select: [k, _status, a._status as own], null_text: same}
            """)
        .run()
        .exits(0);

    assertThat(desk.lines("out")).containsExactly("1,same,mine", "2,different,mine", "3,same,same");
  }

  @Test
  void typedColumnsCompareByValueAndTheStatusGoesToParquet() throws Exception {
    try (Duck duck = new Duck()) {
      duck.execute(
          "copy (from (values (1, 1.50, 'nan'::double, date '2026-01-31'), (2, 2.00, 0.1, null)) t(k, d, f, day)) to '%s' (format parquet);"
                  .formatted(desk.path("l.csv"))
              + "copy (from (values (1, 1.5000, 'nan'::double, timestamp '2026-01-31 00:00:00'), (2, 2, 0.3, null)) t(k, d, f, day)) to '%s' (format parquet)"
                  .formatted(desk.path("r.csv")));

      Desk.Result result =
          desk.job("", "on: k, compare: all", "format: parquet, select: [_status, k]")
              .run()
              .exits(0);

      assertThat(duck.query("select _status from '" + desk.path("out/*.parquet") + "' order by k"))
          .containsExactly("same", "different");
      assertThat(result.err().replaceAll(" +", " "))
          .contains("+ differences -0.20 0.00", "leave out 2 values");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          type: anti, compare: all                            | needs pairs of rows
          compare: all, checks: {cardinality: many-to-many}   | one-to-one or many-to-one
          checks: {max_different: 0}                          | has no effect without 'compare'
          compare: [v, v=k]                                   | 'v' is compared twice
          compare: [w]                                        | no column 'w'
          compare: {all: true, except: [vv]}                  | Did you mean 'v'
          compare: [{left: v, within: -1}]                    | an amount such as 0.01
          compare: [{left: v, within: 1, how: date}]          | is for numbers
          strategy: auto                                      | if a join has 'compare'
          """)
  void settingThatCannotWorkIsRefused(String join, String message) throws IOException {
    desk.put("l.csv", "k,v\n1,a\n")
        .put("r.csv", "k,v\n1,a\n")
        .job("", "on: k, " + join, "select: [_status]")
        .run()
        .exits(2)
        .says("job.yaml:", message);
  }

  @Test
  void keyThatIsNoKeyStopsTheJoinBeforeItPairsEverything() throws IOException {
    String table = "k,v" + "/1,a".repeat(11);

    compare(table, table, "compare: all")
        .exits(3)
        .says("has at least 11, as at r.csv:2 and r.csv:3")
        .neverSays("validate", "many-to");
  }

  @Test
  void allPairsAColumnWithItsExactNamesakeFirst() throws IOException {
    compare("k,Name,name/1,X,y", "k,name/1,y", "compare: all")
        .exits(0)
        .says("Only 'a' has the column 'Name'");

    assertThat(desk.lines("out")).containsExactly("1,same");
  }

  @Test
  void eachOfManyNumbersAfterATextHasItsOwnTotal() throws IOException {
    desk.put("l.csv", "k,name,x,y,z\n1,a,1,20,300\n")
        .put("r.csv", "k,name,x,y,z\n1,a,1,20,301\n")
        .job("", "on: k, compare: [name, 'x:number', 'y:number', 'z:number']", "")
        .run()
        .exits(0)
        .says("300", "301");
  }
}
