package tagjoin.cli;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.report.Report;

/**
 * On random keys, the matches, losses and merges that advice promises come true when it is applied.
 */
class PromisedMatchesIT {
  private static final Pattern PROMISE =
      Pattern.compile("(\\d+) rows?( of b)? would match with (on: \\[.*?]) \\(.*");

  private static final Pattern LOSS = Pattern.compile("(\\d+) rows? whose key");

  private static final List<String> KEYS =
      List.of(
          "ab",
          "AB",
          "ab ",
          "Ab",
          "xy",
          "XY",
          "a-b",
          "1.1",
          "1.10",
          "01.1",
          "1e3",
          "1E3",
          "1000",
          "7",
          "07",
          "1-2",
          "é",
          "É",
          " ",
          "2026-01-05",
          "2026/1/5",
          "20260105",
          "020260105",
          "5 JAN 2026",
          "5 Jan 2026");

  @TempDir Path folder;
  private Desk desk;
  private final Map<String, List<List<String>>> selfJoins = new HashMap<>();

  @BeforeEach
  void open() {
    desk = new Desk(folder);
  }

  /** The pairs of row numbers that match. */
  private List<List<String>> pairs(String on) throws IOException {
    desk.job("", "type: left, " + on, "select: [ln, rn]").run("--replace").exits(0);
    return desk.rows("out").stream().filter(row -> !row.get(1).isEmpty()).toList();
  }

  private static Set<String> rowsIn(List<List<String>> pairs, int side) {
    return pairs.stream().map(pair -> pair.get(side)).collect(toSet());
  }

  private static long countNotIn(Set<String> rows, Set<String> others) {
    return rows.stream().filter(row -> !others.contains(row)).count();
  }

  @ParameterizedTest
  @CsvSource({
    "1, k",
    "2, k",
    "3, k:exact",
    "4, k:ignore-case",
    "5, 'k, c'",
    "6, 'k:exact, c'",
    "7, k"
  })
  void promisedMatchesAndLossesComeTrue(int seed, String key) throws IOException {
    Random random = new Random(seed);
    for (String side : List.of("l", "r")) {
      List<List<String>> rows = new ArrayList<>();
      for (int n = 0; n < (side.equals("l") ? 30 : 14); n++) {
        rows.add(
            List.of(
                "" + n,
                KEYS.get(random.nextInt(KEYS.size())),
                List.of("z", "z", "Z").get(random.nextInt(3))));
      }
      desk.put(side + ".csv", List.of(side + "n", "k", "c"), rows);
    }
    List<List<String>> before = pairs("on: [" + key + "]");
    List<Matcher> promises =
        desk.report().warnings().stream().map(PROMISE::matcher).filter(Matcher::matches).toList();

    Report.Join join = desk.report().joins().get(0);
    long moreRepeatsOnTheLeft = join.left().repeatedKeys() - join.right().repeatedKeys();
    // On the side with many rows to a key, merging is the aim.
    List<String> sidesToKeepApart =
        moreRepeatsOnTheLeft == 0
            ? List.of("l", "r")
            : List.of(moreRepeatsOnTheLeft > 0 ? "r" : "l");

    assertThat(promises).isNotEmpty();
    for (Matcher promise : promises) {
      List<List<String>> after = pairs(promise.group(3));
      int side = promise.group(2) == null ? 0 : 1;
      Matcher loss = LOSS.matcher(promise.group());
      assertThat(countNotIn(rowsIn(after, side), rowsIn(before, side)))
          .as(promise.group())
          .isEqualTo(Long.parseLong(promise.group(1)));
      assertThat(countNotIn(rowsIn(before, 0), rowsIn(after, 0)))
          .as(promise.group())
          .isEqualTo(loss.find() ? Long.parseLong(loss.group(1)) : 0);
      boolean merges = false;
      for (String table : sidesToKeepApart) {
        merges |=
            !equalRows(table, "on: [" + key + "]").containsAll(equalRows(table, promise.group(3)));
      }
      assertThat(promise.group().contains("would merge distinct keys"))
          .as(promise.group())
          .isEqualTo(merges);
    }
  }

  /** The pairs of one table's rows whose keys are equal. */
  private List<List<String>> equalRows(String table, String on) throws IOException {
    if (selfJoins.containsKey(table + on)) {
      return selfJoins.get(table + on);
    }

    String job =
        "{tables: {a: {path: %1$s.csv}, b: {path: %1$s.csv}}, from: a, joins: [{table: b, %2$s,"
            + " checks: {max_unmatched_left: 100%%}}], output: {path: self, select: [a.%1$sn,"
            + " b.%1$sn]}}";
    Desk.tagjoin(
            "run", desk.put("self.yaml", job.formatted(table, on)).path("self.yaml"), "--replace")
        .exits(0);
    selfJoins.put(table + on, desk.rows("self"));
    return desk.rows("self");
  }
}
