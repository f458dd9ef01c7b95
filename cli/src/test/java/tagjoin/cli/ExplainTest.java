package tagjoin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tagjoin.report.Report;
import tagjoin.spec.Side;

class ExplainTest {
  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void open() {
    desk = new Desk(folder);
  }

  /**
   * A key whose spellings differ from each other in a known way, so that the model needs no
   * parsing.
   */
  private record Key(String family, int id, int spelling) {
    String text() {
      List<String> spellings =
          switch (family) {
            case "letter_case" -> List.of("id" + id + "x", "ID" + id + "x", "Id" + id + "X");
            case "number_format" -> List.of("" + (id + 1), "00" + (id + 1), (id + 1) + ".0");
            case "date_format" ->
                List.of((1900 + id) + "-01-05", (1900 + id) + "/1/5", "5 Jan " + (1900 + id));
            default -> List.of("café " + id + "y", "cafe-" + id + "y", "ca\u200bfe" + id + "y");
          };
      return spellings.get(spelling);
    }

    static Key random(Random random) {
      return new Key(
          List.of("letter_case", "number_format", "date_format", "spelling").get(random.nextInt(4)),
          random.nextInt(120),
          random.nextInt(3));
    }

    String reasonAgainst(List<Key> others) {
      return others.contains(this)
          ? null
          : others.stream().anyMatch(o -> o.family.equals(family) && o.id == id)
              ? family
              : "absent";
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5})
  void everyUnmatchedRowHasTheReasonThatAPlainModelGives(int reducers) throws IOException {
    Random random = new Random(reducers);
    Map<Side, List<Key>> keys = new EnumMap<>(Side.class);
    for (Side side : Side.BOTH) {
      keys.put(side, Stream.generate(() -> Key.random(random)).limit(500).toList());
      desk.put(
          side.pick("l.csv", "r.csv"),
          List.of("k", "c"),
          keys.get(side).stream().map(key -> List.of(key.text(), "same")).toList());
    }
    desk.job("", "on: [k, c]", "")
        .run("-Dmapreduce.job.reduces=" + reducers)
        .exits(0)
        .says("would match with on: [k:number, c] (k: \"");

    Report.Join join = desk.report().joins().get(0);
    for (Side side : Side.BOTH) {
      Map<String, String> wanted = new HashMap<>();
      for (int i = 0; i < 500; i++) {
        String reason = keys.get(side).get(i).reasonAgainst(keys.get(side.other()));
        wanted.compute(Integer.toString(i + 2), (line, none) -> reason);
      }
      assertThat(
              desk.rows("out/_unmatched/b/" + side).stream()
                  .collect(Collectors.toMap(row -> row.get(1), row -> row.get(2))))
          .isEqualTo(wanted);
      assertThat(side.pick(join.left(), join.right()).reasons())
          .hasSize(5)
          .isEqualTo(
              wanted.values().stream()
                  .collect(Collectors.groupingBy(reason -> reason, Collectors.counting())));
    }
  }

  @Test
  void suggestedSettingMatchesAsManyRowsAsPromised() throws IOException {
    desk.put("l.csv", "county id\n01001\n01003\n01003\nx\n").put("r.csv", "id\n1001\n1003\n");
    desk.job("", "on: [county id=id]", "")
        .run()
        .exits(3)
        .says(
            "No row matches at all. Keys of a: \"01003\", \"01001\", \"x\". Keys of b: \"1001\","
                + " \"1003\".")
        .says("3 rows would match with on: [county id=id:number] (\"01001\" and \"1001\")");

    desk.job("", "on: [county id=id:number]", "")
        .run()
        .exits(0)
        .says("1 row of a had an unreadable key, such as \"x\" at l.csv:5");
    assertThat(desk.rows("out")).hasSize(3);
  }

  @Test
  void suggestionSaysWhatItWouldCost() throws IOException {
    desk.put("l.csv", "k\n1.0\nweb\nweb\n2\n").put("r.csv", "k\n1\nweb\n2\n");

    desk.job("", "on: k", "")
        .run()
        .exits(0)
        .says("(\"1.0\" and \"1\"), but 2 rows whose key is not a number would stop matching");
  }

  @Test
  void samplesAreTheSameHoweverTheWorkIsCutUp() throws IOException {
    desk.put(
        "l.csv",
        IntStream.range(0, 3000)
            .mapToObj(i -> "0" + i % 700 + "\n")
            .collect(joining("", "k\n", "")));
    desk.put(
        "r.csv",
        IntStream.range(0, 500).mapToObj(i -> i % 300 + "\n").collect(joining("", "k\n", "")));
    desk.job("", "type: left, on: k, strategy: bucketed", "").run().exits(0);
    desk.run(
            "--out",
            desk.path("other"),
            "-Dmapreduce.job.reduces=4",
            "-Dmapreduce.input.fileinputformat.split.maxsize=4000")
        .exits(0);

    assertThat(withoutTimes("other")).contains(">l.csv:2<").isEqualTo(withoutTimes("out"));
  }

  private String withoutTimes(String out) throws IOException {
    return Files.readString(desk.path(out + "/_report.html")).replaceAll("[\\d.]+ s<", "");
  }

  @ParameterizedTest
  @CsvSource({
    "one-to-one, l.csv:2 and l.csv:4",
    "many-to-one, r.csv:3 and r.csv:4",
    "one-to-many, l.csv:2 and l.csv:4"
  })
  void cardinalityBreachNamesTheKeyAndTwoLinesButTheJsonHasNoValue(String cardinality, String lines)
      throws IOException {
    desk.put("l.csv", "k,v\nsecret1,a\nsecret2,b\nsecret1,c\n,d\n,e\n")
        .put("r.csv", "k,w\nsecret1,p\nsecret2,q\nsecret2,r\n");
    desk.job("", "on: k, checks: {cardinality: " + cardinality + "}", "")
        .run("--report", desk.path("copy.json"))
        .exits(3)
        .says("\"secret", lines);

    assertThat(desk.path("copy.json"))
        .content()
        .contains("\"blocked\"", lines)
        .doesNotContain("secret");
    assertThat(desk.path("_tagjoin/out/_report.html")).content().contains("Blocked", "secret");
    desk.job("", "on: k, checks: {cardinality: many-to-many}", "")
        .run()
        .exits(0)
        .says("ingest: up to date");
  }

  @ParameterizedTest
  @ValueSource(strings = {"repartition", "bucketed", "broadcast"})
  void runawayStopsBeforeItIsWritten(String strategy) throws IOException {
    desk.put("l.csv", "k,v\n" + "N/A,a\n".repeat(20_000))
        .put("r.csv", "k,w\n" + "N/A,p\n".repeat(20_000));
    desk.job("", "on: k, strategy: " + strategy, "")
        .run()
        .exits(3)
        .says("\"N/A\"", "many-to-many", "'nulls'");

    assertThat(desk.files("_tagjoin")).noneMatch(file -> file.toString().endsWith(".csv"));
  }

  @Test
  void placeholdersAndRejectedPartnersArePointedOut() throws IOException {
    desk.put("l.csv", "k,v\nNULL,a\nNULL,b\n2,c,d\n").put("r.csv", "k,w\nNULL,p\nNULL,q\n2,r\n");

    desk.job("checks: {max_rejected: 1}", "on: k", "")
        .run()
        .exits(0)
        .says(
            "matched itself 4 times",
            "nulls: [NULL]",
            "may be among the 1 rejected row of a",
            "b has 1 repeated key. Matching added 2 rows.");
  }

  @Test
  void usersTextStaysTextInTheTerminalButExactInTheOutputAndTheReceipts() throws IOException {
    desk.put("l.csv", "k,=v\nA\u001b[2J,=cmd()\n@bad\n").put("r.csv", "k,w\na\u001b[2J,-5\n");
    Desk.Result result =
        desk.job("checks: {max_rejected: 1}", "type: left, on: k", "").run().exits(0);

    assertThat(result.err()).contains("\"A\\u001B[2J\"").doesNotContain("\u001b");
    assertThat(desk.lines("out")).containsExactly("A\u001b[2J,=cmd(),");
    assertThat(desk.files("out/_unmatched/b/left").get(0))
        .hasContent("_file,_line,_reason,k,=v\nl.csv,2,letter_case,A\u001b[2J,=cmd()");
    assertThat(desk.lines("out/_unmatched/b/right")).singleElement().asString().endsWith(",-5");
    assertThat(desk.lines("out/_rejected/a")).containsExactly("l.csv,3,too_few_fields,@bad");
  }

  @Test
  void runawayThatManyTasksShareStopsInTheJoin() throws IOException {
    desk.put("l.csv", "k,v\n" + "N/A,a\n".repeat(12_000))
        .put("r.csv", "k\n" + "N/A\n".repeat(2000));

    desk.job("", "on: k, strategy: broadcast", "select: [v]")
        .run("-Dmapreduce.input.fileinputformat.split.maxsize=20000")
        .exits(3)
        .says("join b: 4 map tasks", "\"N/A\" has at least 6,000 rows")
        .neverSays("validate b");
  }

  @Test
  void rejectedRowsThatMayBePartnersAreNamedByTheirOwnTable() throws IOException {
    desk.put("l.csv", "k,v\n1,a\nbroken\n")
        .put("r.csv", "k\n1\n")
        .put("s.csv", "k\n1\n2\n")
        .put(
            "job.yaml",
            "{tables: {a: {path: l.csv, checks: {max_rejected: 1}}, b: {path: r.csv}, c: {path:"
                + " s.csv}}, from: a, joins: [{table: b, on: k}, {table: c, on: k}], output: {path:"
                + " out}}");

    desk.run().exits(0).says("unmatched rows of c may be among the 1 rejected row of a.");
  }
}
