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
  // A place's numbers.
  private static final int ROWS = 0;
  private static final int FIRST = 1;
  private static final int SECOND = 2;
  private static final int NUMBERS = 3;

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
      count(waitingIndexes[i] * NUMBERS, waitingOrigins[i]);
    }
    waiting = 0;
  }

  private void count(int at, long origin) {
    places[at + ROWS]++;
    places[at + SECOND] =
        KeyAggregate.mergedSecond(places[at + FIRST], places[at + SECOND], origin, Long.MAX_VALUE);
    places[at + FIRST] = KeyAggregate.mergedFirst(places[at + FIRST], origin);
  }

  /**
   * The rows themselves go on to the next join, whose proof covers them, so the tallies have no
   * sums.
   */
  void sendTo(AggregateBlock.Sink out) throws IOException {
    countWaiting();
    KeyAggregate aggregate = new KeyAggregate();
    Row key = new Row();
    for (int index = 0, at = 0; index < keys.size(); index++, at += NUMBERS) {
      if (places[at + ROWS] > 0) {
        long first = KeyAggregate.flipped(places[at + FIRST]);
        long second = KeyAggregate.flipped(places[at + SECOND]);
        out.accept(
            keys.key(keys.entry(index), key), aggregate.of(places[at + ROWS], 0, 0, first, second));
      }
    }
  }
}
