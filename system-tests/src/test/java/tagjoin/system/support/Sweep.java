package tagjoin.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Tries a fault at many points of a run: a seeded sample, or under {@code -Psweep} every one. */
public final class Sweep {
  private static final boolean EVERY_POINT = Boolean.getBoolean("sweep");
  private static final int AT_ONCE = 6;

  /** Throws if the promise is broken. */
  public interface Trial {
    void run(int point) throws Exception;
  }

  private Sweep() {}

  /** Runs a job undisturbed, and returns the steps at which a fault of this kind could strike. */
  public static List<String> stepsOf(Drop drop, Fault.Kind kind, boolean replace)
      throws IOException {
    Fault none = new Fault(drop.root(), kind, Integer.MAX_VALUE);
    Drop.assertPublished(
        drop.run(new Configuration(), none.settings(), replace, new ArrayList<>()));
    return none.changes();
  }

  /**
   * {@code steps} are those of an undisturbed run. The ones that match {@code decisive} are always
   * tried, and {@code sampled} others.
   */
  public static void over(
      String name, List<String> steps, String decisive, int sampled, Trial trial) throws Exception {
    List<Integer> all = new ArrayList<>(IntStream.range(0, steps.size()).boxed().toList());
    Collections.shuffle(all, new Random(name.hashCode()));
    List<Callable<String>> trials =
        Stream.concat(
                all.stream().filter(point -> steps.get(point).matches(decisive)),
                all.stream().limit(EVERY_POINT ? all.size() : sampled))
            .distinct()
            .<Callable<String>>map(point -> () -> howBroken(trial, point, steps.get(point)))
            .toList();
    long start = System.nanoTime();
    ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE);
    List<String> broken = new ArrayList<>();
    for (Future<String> done : pool.invokeAll(trials)) {
      Optional.ofNullable(done.get()).ifPresent(broken::add);
    }
    pool.shutdown();
    System.out.printf(
        "%s: %d of %d points, %d broken, %d s%n",
        name,
        trials.size(),
        steps.size(),
        broken.size(),
        TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start));
    assertThat(broken).isEmpty();
  }

  private static String howBroken(Trial trial, int point, String step) {
    try {
      trial.run(point);
      return null;
    } catch (AssertionError | Exception e) {
      return "%nAt step %d, about %s: %s".formatted(point, step, e);
    }
  }
}
