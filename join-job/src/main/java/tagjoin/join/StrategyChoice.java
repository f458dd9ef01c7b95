package tagjoin.join;

import java.util.Optional;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.join.algorithm.JoinAlgorithms;
import tagjoin.join.operator.JoinAlgorithm;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.Resources;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.Strategy;

/** How a join will run, and why. */
public record StrategyChoice(Strategy strategy, String reason) {
  static final StrategyChoice BY_RULES =
      new StrategyChoice(Strategy.BUCKETED, "rules need their rows shuffled by key");

  /**
   * A table this small is broadcast whatever the left side's size: it loads sooner than a shuffle
   * starts.
   */
  private static final long SMALL_TABLE_BYTES = 1 << 20;

  /**
   * Chooses a strategy. The sizes are those of the stored rows, and {@code memory} is the budget
   * for a broadcast table.
   */
  public static StrategyChoice of(
      JoinStep step,
      long leftBytes,
      long rightRows,
      long rightBytes,
      long memory,
      Resources resources) {
    JoinSpec join = step.spec();
    JoinAlgorithm algorithm = JoinAlgorithms.of(step);
    long needed = algorithm.memoryFor(rightRows, rightBytes);
    String size = join.table() + " takes " + Phrases.size(needed) + " in memory";
    String room = "a task has " + Phrases.size(memory) + " for it";
    boolean fits = needed <= memory;
    if (join.strategy() == Strategy.BROADCAST && !fits) {
      throw TagjoinException.wrongJob(
          "%s: strategy: broadcast needs more memory: %s, and %s. %s, or give tasks more memory.",
          join.place(), size, room, SettingChange.ofJoin("strategy", Strategy.AUTO).after("Use"));
    }
    if (join.strategy() != Strategy.AUTO) {
      return new StrategyChoice(join.strategy(), "the job asks for it");
    }
    if (resources.reducers() != null) {
      return new StrategyChoice(
          Strategy.BUCKETED,
          "mapreduce.job.reduces asks for " + Phrases.count(resources.reducers(), "reducer"));
    }
    if (!fits) {
      return new StrategyChoice(Strategy.BUCKETED, size + ", and " + room);
    }
    Optional<String> reason = algorithm.reasonToShuffle(needed);
    if (reason.isPresent()) {
      return new StrategyChoice(Strategy.BUCKETED, reason.get());
    }
    // Every task waits for the whole table to load, which pays only if it then probes with more
    // than that.
    return rightBytes
            <= Math.max(SMALL_TABLE_BYTES, Math.min(leftBytes, resources.bytesPerTask(leftBytes)))
        ? new StrategyChoice(Strategy.BROADCAST, size + ", so every task can hold it")
        : new StrategyChoice(
            Strategy.BUCKETED, join.table() + " is larger than a task's share of the left side");
  }
}
