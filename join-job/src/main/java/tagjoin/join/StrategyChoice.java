package tagjoin.join;

import tagjoin.core.job.JoinSpec;
import tagjoin.core.job.Strategy;
import tagjoin.core.mapreduce.Resources;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.message.Words;
import tagjoin.join.match.RightTable;

/** How a join will run, and why. */
public record StrategyChoice(Strategy strategy, String reason) {
  /**
   * Past this a table falls out of the processor's caches, and shuffling is faster than probing it.
   */
  private static final long LARGEST_QUICK_TABLE = 48L << 20;

  /** {@code rows} and {@code bytes} are the right table's, as ingest stores it. */
  public static StrategyChoice of(JoinSpec join, long rows, long bytes, Resources resources) {
    long needed = RightTable.bytesFor(rows, bytes);
    String size = join.table() + " takes " + Words.size(needed) + " in memory";
    if (join.strategy() == Strategy.BROADCAST && needed > resources.rowMemory()) {
      throw TagjoinException.wrongJob(
          "%s: strategy: broadcast cannot fit: %s, and a task has %s for it. Use strategy: auto, or give tasks more memory.",
          join.place(), size, Words.size(resources.rowMemory()));
    }
    if (join.strategy() != Strategy.AUTO) {
      return new StrategyChoice(join.strategy(), "the job asks for it");
    }
    if (resources.reducers() != null) {
      return new StrategyChoice(
          Strategy.BUCKETED,
          "mapreduce.job.reduces asks for " + Words.count(resources.reducers(), "reducer"));
    }
    long most = Math.min(LARGEST_QUICK_TABLE, resources.rowMemory());
    return needed <= most
        ? new StrategyChoice(Strategy.BROADCAST, size + ", so every task can hold it")
        : new StrategyChoice(
            Strategy.BUCKETED,
            size + ", over the " + Words.size(most) + " up to which a broadcast pays");
  }
}
