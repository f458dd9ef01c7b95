package tagjoin.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.common.json.Json;
import tagjoin.report.Report;
import tagjoin.system.support.Installed;

/** The heaps that the manual names are enough. */
class MemoryIT {
  private static final int NEAR_THE_LIMIT = 16_700_000;

  @TempDir Path folder;

  private void table(String name, String header, IntStream rows, IntFunction<String> row)
      throws IOException {
    Files.write(
        folder.resolve(name), Stream.concat(Stream.of(header), rows.mapToObj(row)).toList());
  }

  /** Runs the job, which must pass, and returns what it said. */
  private String runWith(String javaOptions) throws Exception {
    return new Installed(folder)
        .with("JAVA_OPTS", javaOptions)
        .run("run", "job.yaml")
        .exits(0)
        .err();
  }

  private Report joinFully(int heap, String format) throws Exception {
    Files.writeString(
        folder.resolve("job.yaml"),
        "{tables: {l: {path: l.csv}, r: {path: r.csv}}, from: l, joins: [{table: r, type: full, on: k}], output: {path: out, format: %s}}"
            .formatted(format));
    runWith("-Xmx" + heap + "m");
    return Json.read(Files.readString(folder.resolve("out/_report.json")), Report.class);
  }

  @ParameterizedTest
  @CsvSource({"256, csv", "512, parquet"})
  void recordsNearTheLimitOnBothSides(int heap, String format) throws Exception {
    table("l.csv", "k,v", IntStream.range(0, 3), k -> k + "," + "x".repeat(NEAR_THE_LIMIT));
    table("r.csv", "k,w", IntStream.range(1, 4), k -> k + "," + "y".repeat(NEAR_THE_LIMIT));

    assertThat(joinFully(heap, format).outputRows()).isEqualTo(4);
  }

  @Test
  void keysNearTheLimit() throws Exception {
    table("l.csv", "k,v", IntStream.range(0, 2), k -> k + "Жx".repeat(NEAR_THE_LIMIT / 3) + ",a");
    table("r.csv", "k,w", IntStream.range(1, 3), k -> k + "Жx".repeat(NEAR_THE_LIMIT / 3) + ",p");

    assertThat(joinFully(512, "csv").outputRows()).isEqualTo(3);
  }

  @Test
  void hotKeyBesideLongRecords() throws Exception {
    table("l.csv", "k,v", IntStream.of(1, 11), k -> k + ",a");
    table(
        "r.csv",
        "k,w",
        IntStream.range(0, 200_003),
        i -> i < 3 ? i + "," + "x".repeat(NEAR_THE_LIMIT) : "11," + "y".repeat(500));

    assertThat(joinFully(256, "csv").outputRows()).isEqualTo(200_003);
  }

  @Test
  void parquetOfTenThousandColumns() throws Exception {
    Random random = new Random(1);
    table(
        "l.csv",
        IntStream.range(1, 10_000).mapToObj(i -> ",c" + i).collect(joining("", "k", "")),
        IntStream.range(0, 600),
        k -> random.ints(9999).mapToObj(Integer::toHexString).collect(joining(",", k + ",", "")));
    table("r.csv", "k", IntStream.of(1), Integer::toString);

    assertThat(joinFully(256, "parquet").outputRows()).isEqualTo(600);
  }

  @Test
  void twoMillionKeysThatAllLookAlike() throws Exception {
    IntFunction<String> row =
        i ->
            "a"
                + Integer.toString(i)
                    .chars()
                    .mapToObj(digit -> "" + "._/:!?*+~-".charAt(digit - '0'))
                    .collect(joining());
    table("l.csv", "k", IntStream.range(0, 2_000_000), row);
    table("r.csv", "k", IntStream.range(1_500_000, 2_100_000), row);

    Report report = joinFully(256, "csv");

    assertThat(report.joins().get(0).left().reasons()).isEqualTo(Map.of("absent", 1_500_000L));
    assertThat(report.warnings())
        .anyMatch(
            warning -> warning.contains("The search for near matches skipped 1,500,000 rows"));
  }

  @Test
  void millionVersionsOfOneKeyOnBothSides() throws Exception {
    IntFunction<String> row = i -> "1," + i * 7919L % 1_000_003 + "," + "x".repeat(60);
    table("l.csv", "k,t,v", IntStream.range(0, 1_000_000), row);
    table("r.csv", "k,since,w", IntStream.range(0, 1_000_000), row);
    Files.writeString(
        folder.resolve("job.yaml"),
        "{tables: {l: {path: l.csv, types: {t: integer}}, r: {path: r.csv, types: {since:"
            + " integer}}, last: {path: l.csv, types: {t: integer}, unique: {by: k, latest: t}}},"
            + " from: l, joins: [{table: r, on: k, as_of: {left: t, from: since, within: 0}},"
            + " {table: last, on: k}], output: {path: out}}");

    runWith("-Xmx256m");

    Report report = Json.read(Files.readString(folder.resolve("out/_report.json")), Report.class);
    assertThat(List.of(report.outputRows(), report.tables().get("last").superseded()))
        .containsExactly(1_000_000L, 999_999L);
  }

  @Test
  void recordsNearTheLimitUnderUniqueAndAsOf() throws Exception {
    table("l.csv", "k,t,v", IntStream.of(0, 1, 2, 2), k -> k + ",5," + "x".repeat(NEAR_THE_LIMIT));
    table("r.csv", "k,since,w", IntStream.range(1, 4), k -> k + ",1," + "y".repeat(NEAR_THE_LIMIT));
    Files.writeString(
        folder.resolve("job.yaml"),
        "{tables: {l: {path: l.csv, types: {t: integer}, unique: rows}, r: {path: r.csv, types:"
            + " {since: integer}}}, from: l, joins: [{table: r, on: k, as_of: {left: t, from:"
            + " since}}], output: {path: out}}");

    assertThat(runWith("-Xmx512m")).contains("job: 2 rows");
  }

  private void longRowsAndRulesWhoseKeysNest() throws IOException {
    table("l.csv", "k,a,b,v", IntStream.range(0, 4), k -> k + ",1,1," + "x".repeat(NEAR_THE_LIMIT));
    List<String> agreeing = List.of(",1,1,", ",1,2,", ",2,2,");
    table(
        "r.csv",
        "k,a,b,w",
        IntStream.range(0, 3),
        k -> k + agreeing.get(k) + "y".repeat(NEAR_THE_LIMIT));
    Files.writeString(
        folder.resolve("job.yaml"),
        "{tables: {l: {path: l.csv}, r: {path: r.csv}}, from: l, joins: [{table: r, type: full,"
            + " match: [{name: all, on: [k, a, b]}, {name: two, on: [k, a]}, {name: one, on: k}]}],"
            + " output: {path: out}}");
  }

  @Test
  void recordsNearTheLimitUnderRulesThatShareOneShuffle() throws Exception {
    longRowsAndRulesWhoseKeysNest();

    assertThat(runWith("-Xmx256m")).contains("running the rules one at a time", "job: 4 rows");
  }

  @Test
  void rulesThatSharedOneShuffleInMoreMemoryAreRedone() throws Exception {
    longRowsAndRulesWhoseKeysNest();
    for (String stage : List.of("ingest", "join")) {
      new Installed(folder).with("JAVA_OPTS", "-Xmx1g").run("stage", stage, "job.yaml").exits(0);
    }

    assertThat(runWith("-Xmx256m"))
        .contains("starting again with one join or rule at a time", "job: 4 rows");
  }

  @ParameterizedTest
  @CsvSource({"1, 80000", "80000, 80000", "55000, 55000"})
  @Tag("slow")
  void chainWhoseResultTakesLongRightKeys(int keys, int rows) throws Exception {
    String start = "k".repeat(990);
    table("l.csv", "a,c", IntStream.range(0, 200_000), i -> start + (i + 1) + ",1");
    table("r.csv", "b,w", IntStream.range(0, rows), i -> start + i % keys + "," + i);
    table("s.csv", "c,z", IntStream.of(1), i -> i + ",2");
    Files.writeString(
        folder.resolve("job.yaml"),
        "{tables: {l: {path: l.csv}, r: {path: r.csv}, s: {path: s.csv}}, from: l, joins: [{table:"
            + " r, type: left, on: [a=b], checks: {max_unmatched_left: 100%}}, {table: s, on: c}],"
            + " output: {path: out}}");

    assertThat(runWith("-Xmx300m")).contains("job: 200,000 rows").doesNotContain("out of memory");
  }

  /** Each long key ends a block, and the planner samples only the first rows of a block. */
  @Test
  @Tag("slow")
  void chainWithLongerKeysThanItsSampleGoesOnJoinByJoin() throws Exception {
    table("l.csv", "a,c,v", IntStream.range(0, 200_000), i -> i + ",1," + "x".repeat(990));
    table(
        "r.csv",
        "b,w",
        IntStream.range(0, 102_000),
        i -> i + "k".repeat(i % 300 == 299 ? 250_000 : 0) + ",1");
    table("s.csv", "c,z", IntStream.of(1), i -> i + ",2");
    Files.writeString(
        folder.resolve("job.yaml"),
        "{tables: {l: {path: l.csv}, r: {path: r.csv}, s: {path: s.csv}}, from: l, joins: [{table:"
            + " r, type: left, on: [a=b], checks: {max_unmatched_left: 100%}}, {table: s, on: c}],"
            + " output: {path: out}}");

    assertThat(runWith("-Xmx256m -XX:ActiveProcessorCount=2"))
        .contains("running the joins one at a time", "job: 200,000 rows");
  }
}
