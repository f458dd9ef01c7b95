package tagjoin.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.common.message.ExitCode;
import tagjoin.pipeline.Outcome;
import tagjoin.system.support.Background;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Fault;
import tagjoin.system.support.Sweep;

/**
 * A run falls asleep just before it moves an output, and loses its lock. It wakes at each step of
 * the run, or of the {@code clean}, that took over, and goes on to its end before they do.
 */
class SleeperIT {
  private static final int ROWS = 10;
  private static final String ASIDE = "rename .*/previous";
  private static final String INTO_PLACE = "rename /out";

  /** The steps that take the sleeper's lock and folder, and those that move an output. */
  private static final String DECISIVE =
      "create .*/lock-.*|rename (/out|.*/previous|.*/ended-\\w+)";

  private static Drop earlier;

  @BeforeAll
  static void publishTheEarlierOutput() throws IOException {
    earlier = Drop.onDisk().fill(ROWS, "old");
    Drop.assertPublished(earlier.run(false));
  }

  static Stream<Arguments> ways() {
    return Stream.of(false, true)
        .flatMap(
            hdfs ->
                Stream.of(ASIDE, INTO_PLACE)
                    .flatMap(
                        move ->
                            Stream.of(
                                Arguments.of(hdfs, move, false), Arguments.of(hdfs, move, true))));
  }

  @ParameterizedTest(name = "on HDFS: {0}, asleep before {1}, overtaken by clean: {2}")
  @MethodSource("ways")
  void sleeperNeverCostsAnOutput(boolean hdfs, String move, boolean clean) throws Exception {
    List<String> steps = trial(hdfs, move, clean, Integer.MAX_VALUE);
    assertThat(steps).anyMatch(step -> step.contains("/ended-"));

    Sweep.over(
        "hdfs=%s asleep before '%s' clean=%s".formatted(hdfs, move, clean),
        steps,
        DECISIVE,
        2,
        point -> trial(hdfs, move, clean, point));
  }

  /** Returns the steps of whoever took over. */
  private static List<String> trial(boolean hdfs, String move, boolean clean, int point)
      throws Exception {
    Drop drop = (hdfs ? Drop.onHdfs() : Drop.onDisk()).withOutputOf(earlier).fill(ROWS, "new");
    Fault sleep = Fault.sleepingBefore(drop.root(), move);
    CompletableFuture<Outcome> sleeper =
        Background.start(
            () -> drop.run(new Configuration(), sleep.settings(), true, new ArrayList<>()));
    CompletableFuture.anyOf(sleep.reached(), sleeper).get();
    assertThat(sleep.reached()).isDone();

    Fault pause = new Fault(drop.root(), Fault.Kind.SLEEP, point);
    Map<String, String> settings = new HashMap<>(pause.settings());
    settings.put("tagjoin.lock.timeout.ms", "40");
    drop.fill(ROWS, "newest");
    CompletableFuture<?> overtaker =
        Background.start(
            () ->
                clean
                    ? drop.clean(settings)
                    : drop.run(new Configuration(), settings, true, new ArrayList<>()));
    CompletableFuture.anyOf(pause.reached(), overtaker).get();
    sleep.wake();
    boolean sleeperPublished = sleeper.get().exit() == ExitCode.DONE;
    pause.wake();

    if (overtaker.get() instanceof Outcome outcome) {
      Drop.assertPublished(outcome);
      assertThat(drop.verifiedRows()).isEqualTo(Drop.joined(ROWS, "newest"));
    } else {
      assertThat(drop.verifiedRows())
          .isEqualTo(Drop.joined(ROWS, sleeperPublished ? "new" : "old"));
    }
    drop.fs().delete(drop.root(), true);
    return pause.changes();
  }
}
