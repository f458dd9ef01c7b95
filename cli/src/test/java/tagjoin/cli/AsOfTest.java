package tagjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an {@code as_of} refuses, and what it advises. */
class AsOfTest {
  private static final String TOUCHING = "1,2026-01-01,2026-02-01,jan/1,2026-02-01,,feb";

  @TempDir Path folder;
  private Desk desk;

  @BeforeEach
  void open() {
    desk = new Desk(folder);
  }

  private Desk.Result run(String left, String right, String asOf, String join) throws IOException {
    return desk.put("l.csv", "k,t\n" + left.replace('/', '\n'))
        .put("r.csv", "k,start,stop,w\n" + right.replace('/', '\n'))
        .put(
            "job.yaml",
            "{tables: {a: {path: l.csv, types: {t: timestamp}}, b: {path: r.csv, types: {start: date, stop: date}}}, from: a, joins: [{table: b, on: k, as_of: {left: t, from: start, %s}, %s}], output: {path: out, select: [w]}}"
                .formatted(asOf, join))
        .run("--replace");
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "bucketed", "repartition"})
  void twoRowsThatHoldBlockAndAreBothNamed(String strategy) throws IOException {
    run("1,2026-02-01 10:00", TOUCHING, "through: stop", "strategy: " + strategy)
        .exits(3)
        .says("are valid at the time of l.csv:2: r.csv:2 and r.csv:3", "write before: stop");
    run("1,2026-02-01 10:00", TOUCHING, "before: stop", "strategy: " + strategy).exits(0);
    assertThat(desk.lines("out")).containsExactly("feb");

    run("1,2026-03-01", "1,2026-01-01,,p/1,2026-01-01,,q", "", "strategy: " + strategy)
        .exits(3)
        .says("r.csv:2 and r.csv:3", "unique: {by: [k, start]");
  }

  @Test
  void checkThatIsWithdrawnIsNotServedFromTheWorkFolder() throws IOException {
    run(
            "1,2026-02-01/2,2026-02-01",
            TOUCHING,
            "through: stop",
            "checks: {cardinality: many-to-many, max_unmatched_left: 0}")
        .exits(3);

    run("1,2026-02-01/2,2026-02-01", TOUCHING, "through: stop", "")
        .exits(3)
        .says("Two rows of 'b' are valid");
  }

  @Test
  void overlapThatNoRowMeetsAndGapsOfADayAreTold() throws IOException {
    run("1,2026-01-15", TOUCHING, "through: stop", "")
        .exits(0)
        .says("Warning: 'b' has 1 overlap, such as r.csv:2 and r.csv:3", "before: stop");
    run("1,2026-01-15", TOUCHING, "before: stop", "").exits(0).neverSays("overlap", "through");

    String gap = TOUCHING.replace("02-01,jan", "01-31,jan");
    run("1,2026-01-15/1,2026-01-31 08:00", gap, "before: stop", "")
        .exits(0)
        .says("1 expired", "write through: stop");
    run("1,2026-01-15/1,2026-01-31 08:00", gap, "through: stop", "")
        .exits(0)
        .neverSays("expired", "overlap", "gap");
  }

  @Test
  void spanThatEndsBeforeItStartsIsRejectedAndAnEmptyOneIsUnused() throws IOException {
    run("1,2026-01-15", TOUCHING + "/1,2026-01-10,2026-01-09,x", "through: stop", "")
        .exits(3)
        .says("r.csv:4: its 'stop', \"2026-01-09\", is earlier than");
    run("1,2026-01-15", TOUCHING + "/1,2026-01-15,2026-01-15,x", "before: stop", "")
        .exits(0)
        .says("2 unused")
        .neverSays("overlap");
  }

  @Test
  void cardinalityCountsTheRowsThatHold() throws IOException {
    run(
            "1,2026-01-15/1,2026-02-15",
            TOUCHING + "/2,2026-01-01,,x/2,2026-02-01,,y",
            "",
            "checks: {cardinality: one-to-one}")
        .exits(0);
    run("1,2026-01-15/1,2026-02-15/1,2026-01-16", TOUCHING, "", "checks: {cardinality: one-to-one}")
        .exits(3)
        .says("one matches l.csv:2 and l.csv:4");
  }

  @Test
  void nearMissesAreFoundAsInAnyJoin() throws IOException {
    run("01,2026-01-15/1,2026-01-15", TOUCHING, "", "")
        .exits(0)
        .says("1 number_format", "1 row would find a key with on: [k:number]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          before: w                   # ``          # table 'b' types: {w: date}
          within: 3                   # ``          # takes a unit, as in 4 days
          within: 3 weeks             # ``          # whole days, hours, minutes or seconds
          before: stop, through: stop # ``          # a row has one end
          ``                          # type: full  # inner, left, semi or anti
          """)
  void mistakeIsRefusedBeforeAnyJob(String asOf, String join, String message) throws IOException {
    run("1,2026-01-15", TOUCHING, asOf, join).exits(2).says(message).neverSays("ingest:");
  }

  @ParameterizedTest
  @CsvSource({
    "1 hour, 2026-01-01 01:00/2026-01-01 01:00:00.000001",
    "90 seconds, 2026-01-01 00:01:30/2026-01-01 00:01:31",
    "0 days, 2026-01-01 23:59:59/2026-01-02"
  })
  void withinIncludesItsLastMomentAndNoMore(String within, String times) throws IOException {
    run("1," + times.replace("/", "/1,"), TOUCHING, "within: " + within, "").exits(0);

    assertThat(desk.lines("out/_unmatched/b/left"))
        .singleElement()
        .asString()
        .startsWith("l.csv,3,expired");
  }

  @Test
  void limitOfTenMillionRowsIsForEachKey() throws IOException {
    Function<Integer, String> right = key -> (key + ",2026-01-01,,/").repeat(5000);
    String oneToMany = "checks: {cardinality: one-to-many}";

    run(
            "1,2026-01-02/".repeat(1500) + "2,2026-01-02/".repeat(1500),
            right.apply(1) + right.apply(2),
            "",
            oneToMany)
        .exits(3)
        .neverSays("would yield");
    run("1,2026-01-02/".repeat(2100), right.apply(1), "", oneToMany)
        .exits(3)
        .says("has at least 2,001 rows in a", "5,000 in b");
  }
}
