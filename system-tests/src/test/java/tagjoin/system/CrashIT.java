package tagjoin.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.common.message.ExitCode;
import tagjoin.pipeline.Outcome;
import tagjoin.pipeline.commit.rename.Verifier;
import tagjoin.storage.Storage;
import tagjoin.system.support.Background;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Fault;
import tagjoin.system.support.Fault.Kind;
import tagjoin.system.support.Sweep;

/**
 * Spoils each change that a run makes to the file system, and each look at it, and holds the run to
 * the promise.
 */
class CrashIT {
  private static final int SAMPLED_POINTS = 8;
  private static final String PUBLISHING = "rename (/out|.*/previous|.*/staging/output)";
  private static final int ROWS = 10;
  private static final List<String> OLD = Drop.joined(ROWS, "old");
  private static final List<String> NEW = Drop.joined(ROWS, "new");

  /** Its output is copied wherever a run is to replace one. */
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
                Stream.of(false, true)
                    .flatMap(
                        replace ->
                            Arrays.stream(Kind.values())
                                .map(kind -> Arguments.of(hdfs, replace, kind))))
        .filter(way -> way.get()[1].equals(true) || way.get()[2] == Kind.CRASH);
  }

  @ParameterizedTest(name = "on HDFS: {0}, replace: {1}, {2}")
  @MethodSource("ways")
  void outputIsWholeAfterEachFaultAndASecondRunFinishes(boolean hdfs, boolean replace, Kind kind)
      throws Exception {
    List<String> steps = Sweep.stepsOf(prepare(hdfs, replace), kind, replace);
    assertThat(steps).contains(kind == Kind.READ_ERROR ? "read /left.csv" : "rename /out");

    Sweep.over(
        "hdfs=%s replace=%s %s".formatted(hdfs, replace, kind),
        steps,
        PUBLISHING + "|list ",
        SAMPLED_POINTS,
        point -> {
          Drop drop = prepare(hdfs, replace);
          Fault fault = new Fault(drop.root(), kind, point);
          if (kind == Kind.SLEEP) {
            overtakeASleeper(drop, fault, replace);
          } else {
            failAndRunAgain(drop, fault, replace);
          }
          drop.fs().delete(drop.root(), true);
        });
  }

  private static Drop prepare(boolean hdfs, boolean replace) throws IOException {
    Drop drop = hdfs ? Drop.onHdfs() : Drop.onDisk();
    return (replace ? drop.withOutputOf(earlier) : drop).fill(ROWS, "new");
  }

  private static void failAndRunAgain(Drop drop, Fault fault, boolean replace) throws IOException {
    Outcome first = drop.run(new Configuration(), fault.settings(), replace, new ArrayList<>());
    assertThat(first.exit())
        .as(() -> String.valueOf(first.failure()))
        .isIn(ExitCode.DONE, ExitCode.BROKEN);
    assertPromiseHolds(drop, replace);
    if (first.exit() == ExitCode.DONE) {
      assertThat(drop.verifiedRows()).isEqualTo(NEW);
    }

    List<String> finished = new ArrayList<>();
    for (FileStatus manifest : drop.fs().globStatus(drop.path("_tagjoin/out/*/manifest.json"))) {
      if (Storage.readText(drop.fs(), manifest.getPath()).matches("(?s).*\"seal\":\"\\w+\"}")) {
        finished.add("started " + manifest.getPath().getParent().getName().replaceFirst("-.*", ""));
      }
    }
    List<String> said = new ArrayList<>();
    Drop.assertPublished(
        drop.run(new Configuration(), Map.of("tagjoin.lock.timeout.ms", "40"), replace, said));
    assertThat(said)
        .as("finished stages are not redone")
        .noneMatch(line -> finished.stream().anyMatch(line::startsWith));
    assertThat(drop.verifiedRows()).isEqualTo(NEW);
    assertThat(drop.has("_tagjoin/out")).isFalse();
  }

  /** A run that seemed dead comes back after another has published other rows. */
  private static void overtakeASleeper(Drop drop, Fault fault, boolean replace) throws Exception {
    CompletableFuture<Outcome> sleeper =
        Background.start(
            () -> drop.run(new Configuration(), fault.settings(), replace, new ArrayList<>()));
    CompletableFuture.anyOf(fault.reached(), sleeper).get();
    assertPromiseHolds(drop, replace);
    Drop.assertPublished(drop.fill(ROWS, "newest").run(true));
    fault.wake();
    sleeper.get();

    // A sleeper that had not yet taken the lock may rightly go on, with the inputs as they are now.
    assertThat(drop.verifiedRows()).isEqualTo(Drop.joined(ROWS, "newest"));
    Drop.assertPublished(drop.run(false));
    assertThat(drop.has("_tagjoin/out")).isFalse();
  }

  private static void assertPromiseHolds(Drop drop, boolean replace) throws IOException {
    if (drop.has("out")) {
      assertThat(drop.verifiedRows()).isIn(replace ? OLD : NEW, NEW);
    } else if (replace) {
      assertThat(Verifier.verify(drop.path(drop.movedAside()), drop.fs().getConf()).problems())
          .isEmpty();
      assertThat(drop.rows(drop.movedAside())).isEqualTo(OLD);
    }
  }
}
