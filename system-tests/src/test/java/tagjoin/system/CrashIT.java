package tagjoin.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tagjoin.core.message.Exit;
import tagjoin.core.storage.Storage;
import tagjoin.pipeline.Outcome;
import tagjoin.pipeline.publish.Verifier;
import tagjoin.system.support.Background;
import tagjoin.system.support.Drop;
import tagjoin.system.support.Fault;
import tagjoin.system.support.Fault.Kind;

/** Spoils each change that a run makes to the file system, and holds the run to the promise. */
class CrashIT {
  private static final boolean EVERY_POINT = Boolean.getBoolean("sweep");
  private static final int SAMPLED_POINTS = 8;
  private static final int AT_ONCE = 4;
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
    Drop undisturbed = prepare(hdfs, replace);
    Fault none = new Fault(undisturbed.root(), kind, Integer.MAX_VALUE);
    Drop.assertPublished(
        undisturbed.run(new Configuration(), none.settings(), replace, new ArrayList<>()));
    List<String> changes = none.changes();
    assertThat(changes).contains("rename /out");

    List<Integer> points = points(changes, new Random(Objects.hash(hdfs, replace, kind.name())));
    System.out.printf(
        "hdfs=%s replace=%s %s: %d of %d points%n",
        hdfs, replace, kind, points.size(), changes.size());
    ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE);
    List<Callable<String>> trials =
        points.stream()
            .<Callable<String>>map(point -> () -> trial(hdfs, replace, kind, point))
            .toList();
    List<String> broken = new ArrayList<>();
    for (Future<String> trial : pool.invokeAll(trials)) {
      Optional.ofNullable(trial.get()).ifPresent(broken::add);
    }
    pool.shutdown();
    assertThat(broken).isEmpty();
  }

  /** How the promise was broken, or null. */
  private static String trial(boolean hdfs, boolean replace, Kind kind, int point)
      throws Exception {
    Drop drop = prepare(hdfs, replace);
    Fault fault = new Fault(drop.root(), kind, point);
    try {
      if (kind == Kind.SLEEP) {
        overtakeASleeper(drop, fault, replace);
      } else {
        failAndRunAgain(drop, fault, replace);
      }
      drop.fs().delete(drop.root(), true);
      return null;
    } catch (AssertionError | IOException e) {
      return "%nAt change %d, %s: %s"
          .formatted(point, fault.changes().stream().skip(point).findFirst().orElse("none"), e);
    }
  }

  /** Always the renames of the output itself, and otherwise a sample. */
  private static List<Integer> points(List<String> changes, Random random) {
    List<Integer> all = new ArrayList<>(IntStream.range(0, changes.size()).boxed().toList());
    if (EVERY_POINT) {
      return all;
    }
    Collections.shuffle(all, random);
    Stream<Integer> decisive =
        all.stream()
            .filter(
                i -> changes.get(i).matches("rename (/out|.*/previous|.*/publish-\\w+/output)"));
    return Stream.concat(decisive, all.stream().limit(SAMPLED_POINTS)).distinct().toList();
  }

  private static Drop prepare(boolean hdfs, boolean replace) throws IOException {
    Drop drop = hdfs ? Drop.onHdfs() : Drop.onDisk();
    if (replace) {
      for (String name : Storage.filesUnder(earlier.fs(), earlier.path("out")).keySet()) {
        drop.put("out/" + name, Storage.readText(earlier.fs(), earlier.path("out/" + name)));
      }
    }
    return drop.fill(ROWS, "new");
  }

  private static void failAndRunAgain(Drop drop, Fault fault, boolean replace) throws IOException {
    Outcome first = drop.run(new Configuration(), fault.settings(), replace, new ArrayList<>());
    assertThat(first.exit()).as(() -> String.valueOf(first.failure())).isIn(Exit.DONE, Exit.BROKEN);
    assertPromiseHolds(drop, replace);
    if (first.exit() == Exit.DONE) {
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
      assertThat(
              Verifier.verify(drop.path("_tagjoin/out/previous"), drop.fs().getConf()).problems())
          .isEmpty();
      assertThat(drop.rows("_tagjoin/out/previous")).isEqualTo(OLD);
    }
  }
}
