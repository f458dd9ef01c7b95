package tagjoin.validate.proof.replay;

import java.io.IOException;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Row;
import tagjoin.validate.proof.AggregateBlock;
import tagjoin.validate.proof.KeyAggregate;

/**
 * Counts the left rows that meet each key of a table. A key's place follows from its index, so it
 * takes no search.
 */
final class MatchCounts {
  private static final int NUMBERS = KeyAggregate.COUNT_NUMBERS;
  private static final int BATCH = 128;

  private final KeyTable keys;

  private final long[] places;

  private final int[] waitingIndexes = new int[BATCH];
  private final long[] waitingOrigins = new long[BATCH];
  private int waiting;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private long prefetched;

  MatchCounts(KeyTable keys) {
    this.keys = keys;
    this.places = new long[keys.size() * NUMBERS];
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

  /** As in {@link KeyBatches}, a loop of nothing but reads overlaps the waits for memory. */
  private void countWaiting() {
    long sum = 0;
    for (int i = 0; i < waiting; i++) {
      int at = waitingIndexes[i] * NUMBERS;
      sum += places[at] + places[at + NUMBERS - 1];
    }
    prefetched += sum;
    for (int i = 0; i < waiting; i++) {
      KeyAggregate.countRow(places, waitingIndexes[i] * NUMBERS, waitingOrigins[i]);
    }
    waiting = 0;
  }

  /**
   * The rows themselves go on to the next join, whose proof covers them, so the tallies have no
   * sums.
   */
  void sendTo(AggregateBlock.Sink out) throws IOException {
    countWaiting();
    KeyAggregate aggregate = new KeyAggregate();
    Row key = new Row();
    for (int index = 0; index < keys.size(); index++) {
      if (aggregate.loadCount(places, index * NUMBERS).rows() > 0) {
        out.accept(keys.key(keys.entry(index), key), aggregate);
      }
    }
  }
}
