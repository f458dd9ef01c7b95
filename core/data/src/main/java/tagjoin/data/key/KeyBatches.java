package tagjoin.data.key;

import java.io.IOException;
import java.util.stream.Stream;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;

/**
 * Feeds a block's rows to a sink with their keys, and prefetches what the sink will need from a
 * {@link KeyTable}. A single look-up in a large table stalls on a cache miss, but in a loop of
 * nothing but reads the processor overlaps the misses. So each batch of 64 rows takes three steps:
 *
 * <ol>
 *   <li>Read and hash all the keys.
 *   <li>If the table is too large for the cache, read the slots of the hashes, and then the entries
 *       that those point to. While all keys are new, reading the slots is enough.
 *   <li>Give each row to the sink, whose look-up now hits the cache.
 * </ol>
 */
public final class KeyBatches {
  private static final int BATCH = 64;

  private final KeyReader reader;
  private final KeyTable table;

  private final Row[] rows = Stream.generate(Row::new).limit(BATCH).toArray(Row[]::new);
  private final Row[] keys = Stream.generate(Row::new).limit(BATCH).toArray(Row[]::new);
  private final KeyReader.Status[] statuses = new KeyReader.Status[BATCH];
  private final long[] hashes = new long[BATCH];

  private final int[] guesses = new int[BATCH];
  private final Bytes builtKeys = new Bytes();

  /** Whether each row of the last batch added a key, as in a table of unique ones. */
  private boolean allWereNew;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private long prefetched;

  private interface Batch {
    void emit(int count) throws IOException;
  }

  private KeyBatches(KeyReader reader, KeyTable table) {
    this.reader = reader;
    this.table = table;
  }

  /** Gives each row with its key and hash to a sink that may add keys to the table. */
  public static BlockSink hashing(KeyReader reader, KeyTable table, KeyedSink sink) {
    KeyBatches own = new KeyBatches(reader, table);
    return own.batches(count -> own.emitHashes(count, sink));
  }

  /**
   * Gives each row with its table entry to a sink, which must neither add keys nor clear the table.
   */
  public static BlockSink finding(KeyReader reader, KeyTable table, LookupSink sink) {
    KeyBatches own = new KeyBatches(reader, table);
    return own.batches(count -> own.emitEntries(count, sink));
  }

  private void emitHashes(int count, KeyedSink sink) throws IOException {
    for (int i = 0; i < count; i++) {
      sink.accept(rows[i], statuses[i], keys[i], hashes[i]);
    }
  }

  private void emitEntries(int count, LookupSink sink) throws IOException {
    boolean guessed = table.isWorthPrefetching();
    for (int i = 0; i < count; i++) {
      int entry =
          statuses[i] == KeyReader.Status.PRESENT
              ? table.find(keys[i], hashes[i], guessed ? guesses[i] : KeyTable.ABSENT)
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
        batch.emit(count);
        allWereNew = table.size() - known == count;
      }
    };
  }

  private void prefetch(int count) {
    prefetched += table.prefetchSlots(hashes, count);
    if (!allWereNew) {
      prefetched += table.prefetchEntries(hashes, count, guesses);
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
}
