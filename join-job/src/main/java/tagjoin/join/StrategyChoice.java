package tagjoin.join;

import tagjoin.common.message.Change;
import tagjoin.common.message.TagjoinException;
import tagjoin.common.message.Words;
import tagjoin.join.asof.SpanSweep;
import tagjoin.join.asof.SpanTable;
import tagjoin.join.equi.RightTable;
import tagjoin.runtime.Resources;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.Strategy;

/** How a join will run, and why. */
public record StrategyChoice(Strategy strategy, String reason) {
  /** Any number of tasks load this much sooner than a shuffle would start. */
  private static final long SMALL_TABLE_BYTES = 1 << 20;

  /** A search for a version takes several steps, and in a larger table each waits for memory. */
  private static final long CACHED_SPANS_BYTES = 32 << 20;

  /** The sizes are those of the rows as ingest stores them. A table may take {@code memory}. */
  public static StrategyChoice of(
      JoinSpec join,
      long leftBytes,
      long rightRows,
      long rightBytes,
      long memory,
      Resources resources) {
    long needed = memoryFor(join, rightRows, rightBytes);
    String size = join.table() + " takes " + Words.size(needed) + " in memory";
    String room = "a task has " + Words.size(memory) + " for it";
    boolean fits = needed <= memory;
    if (join.strategy() == Strategy.BROADCAST && !fits) {
      throw TagjoinException.wrongJob(
          "%s: strategy: broadcast cannot fit: %s, and %s. %s, or give tasks more memory.",
          join.place(), size, room, Change.ofJoin("strategy", Strategy.AUTO).after("Use"));
    }
    if (join.strategy() != Strategy.AUTO) {
      return new StrategyChoice(join.strategy(), "the job asks for it");
    }
    if (resources.reducers() != null) {
      return new StrategyChoice(
          Strategy.BUCKETED,
          "mapreduce.job.reduces asks for " + Words.count(resources.reducers(), "reducer"));
    }
    if (!fits) {
      return new StrategyChoice(Strategy.BUCKETED, size + ", and " + room);
    }
    if (join.asOf() != null && SpanSweep.sparesVisits(join)) {
      return new StrategyChoice(Strategy.BUCKETED, "a sort need not visit every row that holds");
    }
    if (join.asOf() != null && needed > CACHED_SPANS_BYTES) {
      return new StrategyChoice(
          Strategy.BUCKETED, size + ", and is searched more quickly in buckets");
    }
    // Every task waits for the whole table to load, which pays only if it then probes with more
    // than that.
    return rightBytes
            <= Math.max(SMALL_TABLE_BYTES, Math.min(leftBytes, resources.bytesPerTask(leftBytes)))
        ? new StrategyChoice(Strategy.BROADCAST, size + ", so every task can hold it")
        : new StrategyChoice(
            Strategy.BUCKETED, join.table() + " is larger than a task's share of the left side");
  }

  static long memoryFor(JoinSpec join, long rightRows, long rightBytes) {
    return RightTable.bytesFor(rightRows, rightBytes)
        + (join.asOf() == null ? 0 : rightRows * SpanTable.BYTES_PER_ROW);
  }
}
