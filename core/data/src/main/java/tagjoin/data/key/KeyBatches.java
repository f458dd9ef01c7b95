package tagjoin.data.key;

import java.io.IOException;
import java.util.stream.Stream;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Bytes;
import tagjoin.data.row.Row;

/**
 * Hands on a block's rows with their keys, after fetching into the cache what a table has for them.
 * One look-up waits for memory; a loop of nothing but look-ups lets the processor overlap the
 * waits.
 */
public final class KeyBatches {
  private static final int BATCH = 64;

  private final KeyReader reader;
  private final KeyTable table;

  private final Row[] rows = Stream.generate(Row::new).limit(BATCH).toArray(Row[]::new);
  private final Row[] keys = Stream.generate(Row::new).limit(BATCH).toArray(Row[]::new);
  private final KeyReader.Status[] statuses = new KeyReader.Status[BATCH];
  private final long[] hashes = new long[BATCH];
  private final long[] distinct = new long[BATCH];
  private final int[] placeInDistinct = new int[BATCH];
  private final byte[] lastPlaces = new byte[1 << Byte.SIZE];
  private final int[] guesses = new int[BATCH];
  private final Bytes builtKeys = new Bytes();

  /** Whether each row of the last batch added a key, as in a table of unique ones. */
  private boolean allWereNew;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private long prefetched;

  private interface Batch {
    void handOn(int count) throws IOException;
  }

  private KeyBatches(KeyReader reader, KeyTable table) {
    this.reader = reader;
    this.table = table;
  }

  /** For a sink that adds to the table. */
  public static BlockSink hashing(KeyReader reader, KeyTable table, KeyedSink sink) {
    KeyBatches own = new KeyBatches(reader, table);
    return own.batches(count -> own.handOnHashes(count, sink));
  }

  /** For a sink that adds no key to the table, and does not clear it. */
  public static BlockSink finding(KeyReader reader, KeyTable table, LookupSink sink) {
    KeyBatches own = new KeyBatches(reader, table);
    return own.batches(count -> own.handOnEntries(count, sink));
  }

  private void handOnHashes(int count, KeyedSink sink) throws IOException {
    for (int i = 0; i < count; i++) {
      sink.accept(rows[i], statuses[i], keys[i], hashes[i]);
    }
  }

  private void handOnEntries(int count, LookupSink sink) throws IOException {
    boolean guessed = table.isWorthPrefetching();
    for (int i = 0; i < count; i++) {
      int entry =
          statuses[i] == KeyReader.Status.PRESENT
              ? table.find(
                  keys[i], hashes[i], guessed ? guesses[placeInDistinct[i]] : KeyTable.ABSENT)
              : KeyTable.ABSENT;
      sink.accept(rows[i], statuses[i], keys[i], entry);
    }
  }

  private BlockSink batches(Batch batch) {
    return block -> {
      for (int at = 0; at < block.length(); ) {
        int count = readKeys(block, at);
        at = rows[count - 1].end();
        if (table.isWorthPrefetching()) {
          prefetch(count);
        }
        int known = table.size();
        batch.handOn(count);
        allWereNew = table.size() - known == count;
      }
    };
  }

  private void prefetch(int count) {
    if (allWereNew) {
      prefetched += table.prefetchSlots(hashes, count);
    } else {
      int kept = dropRepeats(count);
      prefetched +=
          table.prefetchSlots(distinct, kept) + table.prefetchEntries(distinct, kept, guesses);
    }
  }

  private int readKeys(Bytes block, int start) {
    builtKeys.clear();
    int count = 0;
    for (int at = start; count < BATCH && at < block.length(); count++) {
      at = Block.read(block.array(), at, rows[count]).end();
      statuses[count] = reader.read(rows[count], keys[count], builtKeys);
      hashes[count] = keys[count].hash();
    }
    return count;
  }

  /**
   * Many rows may have one key, and fetching for each would leave fewer waits to overlap. It takes
   * no branch.
   */
  private int dropRepeats(int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      long hash = hashes[i];
      int lowByte = (int) hash & 0xFF;
      distinct[kept] = hash;
      int last = Math.min(lastPlaces[lowByte], kept);
      int place = last + (kept - last) * Math.abs(Long.signum(distinct[last] - hash));
      lastPlaces[lowByte] = (byte) place;
      placeInDistinct[i] = place;
      kept = Math.max(kept, place + 1);
    }
    return kept;
  }
}
