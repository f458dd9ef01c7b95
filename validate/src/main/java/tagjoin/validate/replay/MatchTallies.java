package tagjoin.validate.replay;

import java.io.IOException;
import tagjoin.core.key.KeyTable;
import tagjoin.core.row.Row;
import tagjoin.validate.proof.Tally;
import tagjoin.validate.proof.TallyBlock;

/**
 * Counts the left rows that meet each key of a table. A key's place follows from its index, so it
 * takes no search. If there are fewer places than keys, one key sends the other's tally on its way.
 */
final class MatchTallies {
  // A place's numbers.
  private static final int INDEX = 0;
  private static final int ROWS = 1;
  private static final int FIRST = 2;
  private static final int SECOND = 3;
  private static final int NUMBERS = 4;

  private static final int MOST_PLACES = 1 << 19;
  private static final int BATCH = 128;

  private final KeyTable keys;
  private final TallyBlock.Sink out;
  private final long[] places;
  private final int mask;
  private final Tally tally = new Tally();
  private final Row key = new Row();
  private final int[] waitingIndexes = new int[BATCH];
  private final long[] waitingOrigins = new long[BATCH];
  private int waiting;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private long prefetched;

  MatchTallies(KeyTable keys, long memory, TallyBlock.Sink out) {
    long wanted = Math.min(Math.min(MOST_PLACES, 2L * keys.size()), memory / NUMBERS / Long.BYTES);
    this.keys = keys;
    this.out = out;
    this.mask = Integer.highestOneBit((int) Math.max(1, wanted)) - 1;
    this.places = new long[(mask + 1) * NUMBERS];
  }

  void add(int index, long origin) throws IOException {
    waitingIndexes[waiting] = index;
    waitingOrigins[waiting] = origin;
    if (++waiting == BATCH) {
      countWaiting();
    }
  }

  /** As in {@link KeyBatches}, a loop of nothing but reads overlaps the waits for memory. */
  private void countWaiting() throws IOException {
    long sum = 0;
    for (int i = 0; i < waiting; i++) {
      int at = (waitingIndexes[i] & mask) * NUMBERS;
      sum += places[at] + places[at + NUMBERS - 1];
    }
    prefetched += sum;
    for (int i = 0; i < waiting; i++) {
      count(waitingIndexes[i], waitingOrigins[i]);
    }
    waiting = 0;
  }

  private void count(int index, long origin) throws IOException {
    int at = (index & mask) * NUMBERS;
    if (places[at + INDEX] != index || places[at + ROWS] == 0) {
      send(at);
      places[at + INDEX] = index;
      places[at + FIRST] = Long.MAX_VALUE;
      places[at + SECOND] = Long.MAX_VALUE;
    }
    places[at + ROWS]++;
    places[at + SECOND] = Math.min(places[at + SECOND], Math.max(places[at + FIRST], origin));
    places[at + FIRST] = Math.min(places[at + FIRST], origin);
  }

  void finish() throws IOException {
    countWaiting();
    for (int at = 0; at < places.length; at += NUMBERS) {
      send(at);
    }
  }

  /**
   * The rows themselves go on to the next join, whose proof covers them, so the tally has no sums.
   */
  private void send(int at) throws IOException {
    if (places[at + ROWS] > 0) {
      out.accept(
          keys.key(keys.entry((int) places[at + INDEX]), key),
          tally.of(places[at + ROWS], 0, 0, places[at + FIRST], places[at + SECOND]));
      places[at + ROWS] = 0;
    }
  }
}
