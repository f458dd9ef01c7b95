package tagjoin.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tagjoin.api.Job;
import tagjoin.api.Problem;
import tagjoin.api.RunOptions;
import tagjoin.api.RunResult;
import tagjoin.api.Tagjoin;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.system.support.Background;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Fault;
import tagjoin.system.support.Sweep;

/**
 * Spoils each change of {@code --and-later} over three nights, and of a night that races another.
 * The table must be what the nights in order give, or {@code verify} must say that it is not.
 */
class ChainCrashIT {
  private static final String JOB =
      """
      tables:
        orders: {path: "${day}.csv"}
        known: {path: "known-${day}.csv"}
      from: orders
      joins: [{table: known, on: [k], carry: {for: 9 days}}]
      output: {path: "wh/${day}", select: [id]}
      """;
  private static final List<String> DAYS = List.of("2026-01-01", "2026-01-02", "2026-01-03");
  private static final String PUBLISHING = "rename (/wh/[\\d-]+|.*/previous)";
  private static final Map<String, String> IMPATIENT = Map.of("tagjoin.lock.timeout.ms", "40");
  private static final RunOptions AND_LATER = RunOptions.DEFAULT.andLater(true);

  /** The late order is published on the last night, until the first is told of its key. */
  private static final List<String> BEFORE = List.of("1 a1", "2 a2", "3 a3", "3 late");

  private static final List<String> AFTER = List.of("1 a1", "1 late", "2 a2", "3 a3");

  private static Drop threeNights;

  @BeforeAll
  static void publishThreeNights() throws IOException {
    threeNights = withInputs(Drop.onDisk());
    DAYS.forEach(
        day ->
            assertThat(run(threeNights, day, Map.of(), RunOptions.DEFAULT).problems()).isEmpty());
  }

  private static Drop withInputs(Drop drop) throws IOException {
    for (int night = 1; night <= DAYS.size(); night++) {
      String day = DAYS.get(night - 1);
      drop.put(day + ".csv", "id,k\na" + night + ",a\n" + (night == 1 ? "late,z\n" : ""))
          .put("known-" + day + ".csv", night == 3 ? "k\na\nz\n" : "k\na\n");
    }
    return drop;
  }

  private static Drop prepare(boolean hdfs, int nights) throws IOException {
    Drop drop = withInputs(hdfs ? Drop.onHdfs() : Drop.onDisk());
    for (String day : DAYS.subList(0, nights)) {
      drop.withCopyOf(threeNights, "wh/" + day);
    }
    return drop;
  }

  private static RunResult run(
      Drop drop, String day, Map<String, String> settings, RunOptions options) {
    Tagjoin.Builder tagjoin = Tagjoin.builder();
    settings.forEach(tagjoin::hadoopSetting);
    return tagjoin
        .build()
        .run(
            Job.parse("job.yaml", JOB).withBaseFolder(drop.root().toUri()).withParam("day", day),
            options);
  }

  private static List<String> rows(Drop drop) throws IOException {
    List<String> rows = new ArrayList<>();
    for (String day : DAYS) {
      drop.rows("wh/" + day).forEach(row -> rows.add(DAYS.indexOf(day) + 1 + " " + row));
    }
    return rows;
  }

  private static boolean verifies(Drop drop) {
    return Tagjoin.builder().build().verify(drop.path("wh").toString()).stream()
        .allMatch(check -> check.differences().isEmpty() && check.stale().isEmpty());
  }

  @ParameterizedTest(name = "on HDFS: {0}, {1}")
  @CsvSource({"false, CRASH", "true, CRASH", "false, LOST_ANSWER"})
  void andLaterLeavesTheTableRightOrStaleAndTheSameCommandMendsIt(boolean hdfs, Fault.Kind kind)
      throws Exception {
    List<String> steps = redo(hdfs, kind, Integer.MAX_VALUE);
    assertThat(steps).contains("rename /wh/" + DAYS.get(2));

    Sweep.over(
        "and-later hdfs=%s %s".formatted(hdfs, kind),
        steps,
        kind == Fault.Kind.CRASH ? PUBLISHING : "",
        2,
        point -> redo(hdfs, kind, point));
  }

  private static List<String> redo(boolean hdfs, Fault.Kind kind, int point) throws IOException {
    Drop drop = prepare(hdfs, 3).put("known-" + DAYS.get(0) + ".csv", "k\na\nz\n");
    Fault fault = new Fault(drop.root(), kind, point);

    if (run(drop, DAYS.get(0), fault.settings(), AND_LATER).exitCode() == 0) {
      assertThat(rows(drop)).isEqualTo(AFTER);
    }
    if (verifies(drop)) {
      assertThat(rows(drop)).isIn(BEFORE, AFTER);
    }
    assertThat(run(drop, DAYS.get(0), IMPATIENT, AND_LATER).problems()).isEmpty();
    assertThat(rows(drop)).isEqualTo(AFTER);
    assertThat(verifies(drop)).isTrue();
    drop.fs().delete(drop.root(), true);
    return fault.changes();
  }

  @ParameterizedTest(name = "on HDFS: {0}, night {1} sleeps")
  @CsvSource({"false, 2", "false, 3", "true, 2"})
  void nightThatWakesAfterAnotherTookItsOpenRowsPublishesNothing(boolean hdfs, int sleeper)
      throws Exception {
    List<String> steps = race(hdfs, sleeper, Integer.MAX_VALUE);

    Sweep.over(
        "race hdfs=%s sleeper=%d".formatted(hdfs, sleeper),
        steps,
        PUBLISHING + "|create .*/lock-.*",
        2,
        point -> race(hdfs, sleeper, point));
  }

  /** Both nights know the late order's key, so each would publish it. */
  private static List<String> race(boolean hdfs, int sleeper, int point) throws Exception {
    Drop drop = prepare(hdfs, 1).put("known-" + DAYS.get(1) + ".csv", "k\na\nz\n");
    Fault fault = new Fault(drop.root(), Fault.Kind.SLEEP, point);
    CompletableFuture<RunResult> asleep =
        Background.start(
            () -> run(drop, DAYS.get(sleeper - 1), fault.settings(), RunOptions.DEFAULT));
    CompletableFuture.anyOf(fault.reached(), asleep).get();

    run(drop, DAYS.get(4 - sleeper), IMPATIENT, RunOptions.DEFAULT);
    fault.wake();
    asleep.get();

    assertThat(rows(drop)).filteredOn(row -> row.endsWith("late")).hasSize(1);
    assertThat(verifies(drop)).isTrue();
    assertThat(run(drop, DAYS.get(1), IMPATIENT, AND_LATER).problems()).isEmpty();
    assertThat(run(drop, DAYS.get(2), IMPATIENT, RunOptions.DEFAULT).problems()).isEmpty();
    assertThat(rows(drop)).containsExactly("1 a1", "2 a2", "2 late", "3 a3");
    drop.fs().delete(drop.root(), true);
    return fault.changes();
  }

  @Test
  void laterNightGivesWayWhileAnEarlierOneRuns() throws Exception {
    Drop drop = prepare(false, 1);
    try (Engine engine = new Engine(new Configuration(), IMPATIENT, Progress.SILENT);
        WorkFolder running = WorkFolder.lock(drop.path("wh/" + DAYS.get(1)), engine)) {
      RunResult later = run(drop, DAYS.get(2), Map.of(), RunOptions.DEFAULT);

      assertThat(later.problems()).map(Problem::code).containsExactly("output_locked");
      running.checkHeld();
    }
  }
}
