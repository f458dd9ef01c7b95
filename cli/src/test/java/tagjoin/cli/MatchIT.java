package tagjoin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.report.Report;

/** Joins with {@code match}: listed pairs, labels, compare, other joins, and refusals. */
class MatchIT {
  private static final String BY_HAND =
      "{name: hand, listed: fixes, left: id=bank, right: id=book}";
  private static final String BY_REFERENCE = "{name: ref, on: ref}";
  private static final String BY_SUM =
      "{name: sum, on: ref, sum: {left: amount, many: right, within: 0.05}}";

  private Desk desk;

  @BeforeEach
  void makeADesk(@TempDir Path folder) {
    desk = new Desk(folder);
  }

  /** A slash ends each line. */
  private Desk job(String left, String right, String join, String select) throws IOException {
    return desk.put("l.csv", ("id,ref,amount/" + left).replace('/', '\n'))
        .put("r.csv", ("id,ref,amount/" + right).replace('/', '\n'))
        .put(
            "job.yaml",
            """
            tables:
              a: {path: l.csv, types: {amount: 'decimal(9,2)'}}
              b: {path: r.csv, types: {amount: 'decimal(9,2)'}}
              %s
              %s
            from: a
            joins: [%s]
            output: {path: out, %s}
            """
                .formatted(
                    join.contains("fixes")
                        ? "fixes: {path: fixes.csv, checks: {max_rejected: 1}}"
                        : "",
                    join.contains("table: c") ? "c: {path: c.csv}" : "",
                    join.startsWith("{") ? join : "{table: b, type: full, " + join + "}",
                    select.isEmpty() ? "" : "select: [" + select + "]"));
  }

  private Desk byHand(String left, String right, String pairs) throws IOException {
    desk.put("fixes.csv", ("bank,book/" + pairs).replace('/', '\n'));
    return job(left, right, "match: [" + BY_HAND + ", " + BY_REFERENCE + "]", "a.id, b.id, _rule");
  }

  @Test
  void matchIsNamedAfterItsFirstRightRowAndBothLabelsAreWrittenByDefault() throws IOException {
    job("L1,x,5/L2,y,1", "R1,z,1/R2,x,2/R3,x,3", "match: [" + BY_SUM + "]", "").run().exits(0);

    assertThat(desk.report().output().columns())
        .containsExactly("id", "ref", "amount", "b_id", "b_ref", "b_amount", "_rule", "_match");
    assertThat(desk.lines("out"))
        .containsExactly(
            ",,,R1,z,1,,", "L1,x,5,R2,x,2,sum,r.csv:3", "L1,x,5,R3,x,3,sum,r.csv:3", "L2,y,1,,,,,");
  }

  @Test
  void ambiguousRowNamesItsCandidates() throws IOException {
    job("L1,x,5/L2,y,1", "R1,x,5/".repeat(7) + "R2,y,1", "match: [" + BY_REFERENCE + "]", "")
        .run()
        .exits(0)
        .says("1 ambiguous");

    assertThat(Desk.tagjoin("show", "unmatched", desk.path("out")).exits(0).out().lines())
        .containsExactly(
            "_file,_line,_reason,_candidates,id,ref,amount",
            "l.csv,2,ambiguous,r.csv:2; r.csv:3; r.csv:4; r.csv:5; r.csv:6; and 2 more,L1,x,5");
  }

  @Test
  void pairsThatShareARowAreOneMatchAndOldOnesAreIgnored() throws IOException {
    byHand(
            "L1,x,1/L2,,1/L3,,1/L4,y,1",
            "R1,x,1/R2,,1/R3,,1/R4,y,1",
            "L1,R2/L1,R3/L1,R2/L2,R1/L3,R1/gone,too/too,many,fields")
        .run()
        .exits(0)
        .neverSays("rule 'hand'");

    assertThat(desk.lines("out"))
        .containsExactly("L1,R2,hand", "L1,R3,hand", "L2,R1,hand", "L3,R1,hand", "L4,R4,ref");
    assertThat(desk.report().joins().get(0).rules())
        .containsExactly(new Report.Rule("hand", 2, 3, 3), new Report.Rule("ref", 1, 1, 1));
    assertThat(desk.rows("out/_rejected/fixes")).hasSize(1);
  }

  @Test
  void rowsOfAnIncompleteMatchAreKeptFromLaterRules() throws IOException {
    byHand("L1,x,1/L2,y,1", "R1,x,1/R2,y,1", "L1,R1/L1,R9/L2,")
        .run()
        .exits(0)
        .says(
            "fixes.csv:2: Only some of this match's rows are there",
            "fixes.csv:4: This row does not name both");

    assertThat(desk.lines("out")).containsExactly(",R1,", "L1,,", "L2,R2,ref");
  }

  @Test
  void listedPairsWhoseMoneyDiffersWarn() throws IOException {
    desk.put("fixes.csv", "bank,book\nL1,R1\n");
    job("L1,x,-900", "R1,y,5.25", "match: [" + BY_HAND + ", " + BY_SUM + "]", "a.id")
        .run()
        .exits(0)
        .says("rule 'hand' pairs differ by 905.25");
    assertThat(Files.readString(desk.path("out/_report.json"))).doesNotContain("905.25");
  }

  @Test
  void tableOfPairsMayBeEmpty() throws IOException {
    byHand("L1,x,1", "R1,x,1", "").run().exits(0).neverSays("Warning");
    assertThat(desk.lines("out")).containsExactly("L1,R1,ref");
  }

  @Test
  void pairsThatCannotAllHoldBlockWithTheirPlaces() throws IOException {
    byHand("L1,,1/L2,,1", "R1,,1/R2,,1", "L1,R1/L1,R2/L2,R2")
        .run()
        .exits(3)
        .says(
            "fixes.csv:3: This pair shares its left row with fixes.csv:2 and its right row with"
                + " fixes.csv:4");
    byHand("L1,,1", "R1,,1/R1,,2", "L1,R1")
        .run()
        .exits(3)
        .says("fixes.csv:2", "\"R1\"", "r.csv:2 and r.csv:3");
    assertThat(desk.path("out")).doesNotExist();
  }

  @Test
  void compareSkipsMatchesOfSeveralRowsAndItsBridgeCloses() throws IOException {
    job(
            "L1,x,5/L2,y,7/L3,z,1",
            "R1,x,2/R2,x,2.97/R3,y,6",
            "match: [" + BY_SUM + ", " + BY_REFERENCE + "], compare: [amount]",
            "a.id, b.id, _status")
        .run()
        .exits(0);

    assertThat(desk.lines("out"))
        .containsExactly(
            "L1,R1,not_compared", "L1,R2,not_compared", "L2,R3,different", "L3,,left_only");
    assertThat(
            desk.run("--replace").exits(0).err() + Files.readString(desk.path("out/_report.html")))
        .containsPattern("in matches of several rows\\D+0.03")
        .doesNotContain("matched again");
  }

  @Test
  void otherJoinsMayComeBeforeAndAfter() throws IOException {
    desk.put("c.csv", "name,meaning\nx,ex\nref,by reference\n");
    String rules = "{table: b, match: [{name: ref, on: a.ref}]}";
    job(
            "L1,x,5/L2,y,1",
            "R1,x,5/R2,y,1",
            "{table: c, on: ref=name}, " + rules,
            "a.id, b.id, meaning")
        .run()
        .exits(0);
    assertThat(desk.lines("out")).containsExactly("L1,R1,ex");

    job("L1,x,5", "R1,x,5", rules + ", {table: c, on: _rule=name}", "a.id, b.id, meaning")
        .run("--replace")
        .exits(0);
    assertThat(desk.lines("out")).containsExactly("L1,R1,by reference");
  }

  @Test
  void tooManyCandidatesInTheFirstOfTwoWindowsAreRefused() throws IOException {
    String rows = IntStream.rangeClosed(0, 10_000).mapToObj(i -> "R,x," + i).collect(joining("/"));
    String wide = "{left: amount, within: 20000}";
    String narrow = "{left: amount, within: 0}";
    job(rows, rows, "match: [{name: both, near: [" + wide + ", " + narrow + "]}]", "a.id")
        .run()
        .exits(3)
        .says(
            "Under rule 'both', the rows with this row's key have more than 100,000,000",
            "Put the narrower window first");
    job(rows, rows, "match: [{name: both, near: [" + narrow + ", " + wide + "]}]", "a.id")
        .run()
        .exits(0);
    assertThat(desk.report().joins().get(0).left().matched()).isEqualTo(10_001);
  }

  @Test
  void limitForAKeyWithManyRowsIsAThousandCandidatesForEach() throws IOException {
    String rows = IntStream.range(0, 110_000).mapToObj(i -> "R,x," + i).collect(joining("/"));
    // Most rows have 1,041 candidates.
    String near = "[{left: amount, within: 520}, {left: amount, within: 0}]";
    job(rows, rows, "match: [{name: both, near: " + near + "}]", "a.id")
        .run()
        .exits(3)
        .says("have more than 110,000,000");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          match: [{name: r, near: {left: ref, within: 3 days}}]              | table 'a' types: {ref: date} and table 'b' types: {ref: date}
          match: [{name: r, on: id, sum: {left: amount, right: ref, many: left}}] | Give table 'b' types: {ref: "decimal(9,2)"}
          match: [{name: r, near: {left: amount, within: 3 days}}]           | a number with no unit
          match: [{name: r, near: {left: amount, from: 2, through: 1}}]      | ends before it starts
          match: [{name: r, near: {left: amount, from: 2}}]                  | needs both its ends
          match: [{name: r}]                                                 | Give it 'on', 'near' or 'listed'
          match: [{name: r, on: id}, {name: r, on: ref}]                     | Two rules are called 'r'
          match: [{name: r, on: id}], on: id                                 | 'on' does not go with 'match'
          match: [{name: r, on: id}], checks: {cardinality: one-to-one}      | 'cardinality' has no effect with 'match'
          match: [{name: r, listed: b, left: id, right: id}]                 | 'b' is used twice
          """)
  void wrongRuleIsRefusedBeforeAnyJob(String join, String message) throws IOException {
    job("L1,x,5", "R1,x,5", join, "a.id").run().exits(2).says(message).neverSays("map task");
  }

  @Test
  void copiesOfOneRowFromAnEarlierJoinPairOffAsTheProofExpects() throws IOException {
    desk.put(
        "c.csv",
        IntStream.range(0, 180)
            .mapToObj(i -> i / 3 + "," + i)
            .collect(joining("\n", "name,meaning\n", "")));
    job(
            IntStream.range(0, 60).mapToObj(i -> i + "," + i % 3 + ",1").collect(joining("/")),
            IntStream.range(0, 150)
                .mapToObj(i -> "R" + i + "," + i % 3 + ",1")
                .collect(joining("/")),
            "{table: c, on: id=name}, {table: b, match: [{name: r, on: ref, ties: in-order}]}",
            "a.id, b.id, meaning")
        .run()
        .exits(0);
    assertThat(desk.rows("out")).hasSize(150);
  }
}
