package tagjoin.validate.proof.replay;

import java.io.IOException;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Row;
import tagjoin.validate.proof.AggregateBlock;
import tagjoin.validate.proof.KeyAggregate;

/**
 * Counts the left rows that match each key of a lookup table. Tasks share that table, so each keeps
 * its counts in an array of its own, indexed by the key's number. That saves a second hash lookup.
 */
final class MatchCounts {
  private static final int NUMBERS = KeyAggregate.COUNT_NUMBERS;
  private static final int BATCH = 128;

  private final KeyTable keys;

  private final long[] counts;

  private final int[] waitingIndexes = new int[BATCH];
  private final long[] waitingOrigins = new long[BATCH];
  private int waiting;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private long prefetched;

  MatchCounts(KeyTable keys) {
    this.keys = keys;
    this.counts = new long[keys.size() * NUMBERS];
  }

  static long bytesFor(KeyTable keys) {
    return (long) keys.size() * NUMBERS * Long.BYTES;
  }

  void add(int index, long origin) {
    waitingIndexes[waiting] = index;
    waitingOrigins[waiting] = origin;
    if (++waiting == BATCH) {
      countWaiting();
    }
  }

  /**
   * Counts a batch. As in {@link KeyBatches}, the first loop prefetches, so that cache misses
   * overlap.
   */
  private void countWaiting() {
    long sum = 0;
    for (int i = 0; i < waiting; i++) {
      int at = waitingIndexes[i] * NUMBERS;
      sum += counts[at] + counts[at + NUMBERS - 1];
    }
    prefetched += sum;
    for (int i = 0; i < waiting; i++) {
      KeyAggregate.countRow(counts, waitingIndexes[i] * NUMBERS, waitingOrigins[i]);
    }
    waiting = 0;
  }

  /**
   * Sends each matched key's count. The aggregates have no checksums, since the next join's proof
   * covers the rows' values.
   */
  void sendTo(AggregateBlock.Sink out) throws IOException {
    countWaiting();
    KeyAggregate aggregate = new KeyAggregate();
    Row key = new Row();
    for (int index = 0; index < keys.size(); index++) {
      if (aggregate.loadCount(counts, index * NUMBERS).rows() > 0) {
        out.accept(keys.key(keys.entry(index), key), aggregate);
      }
    }
  }
}
