package tagjoin.core.key;

import java.io.IOException;
import java.util.stream.Stream;
import tagjoin.core.row.Block;
import tagjoin.core.row.BlockSink;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Row;

/**
 * Hands on a block's rows with their keys, after fetching into the cache what a table has for them.
 * One look-up waits for memory; a loop of nothing but look-ups lets the processor overlap the
 * waits.
 */
public final class KeyBatches implements BlockSink {
  private static final int BATCH = 128;

  private final KeyReader reader;
  private final KeyTable table;
  private final KeyedSink sink;
  private final Row[] rows = Stream.generate(Row::new).limit(BATCH).toArray(Row[]::new);
  private final Row[] keys = Stream.generate(Row::new).limit(BATCH).toArray(Row[]::new);
  private final KeyReader.Status[] statuses = new KeyReader.Status[BATCH];
  private final long[] hashes = new long[BATCH];
  private final long[] distinct = new long[BATCH];
  private final int[] scratch = new int[BATCH];
  private final Bytes builtKeys = new Bytes();

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private long prefetched;

  public KeyBatches(KeyReader reader, KeyTable table, KeyedSink sink) {
    this.reader = reader;
    this.table = table;
    this.sink = sink;
  }

  @Override
  public void accept(Bytes block) throws IOException {
    for (int at = 0; at < block.length(); ) {
      int count = readKeys(block, at);
      at = rows[count - 1].end();
      if (table.isWorthPrefetching()) {
        prefetched += table.prefetch(distinct, dropRepeats(count), scratch);
      }
      handOn(count);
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
   * The rows of one key often lie together, and fetching for each would leave fewer waits to
   * overlap.
   */
  private int dropRepeats(int count) {
    int kept = 1;
    distinct[0] = hashes[0];
    for (int i = 1; i < count; i++) {
      distinct[kept] = hashes[i];
      kept += Math.abs(Long.signum(hashes[i] - hashes[i - 1]));
    }
    return kept;
  }

  private void handOn(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      sink.accept(rows[i], statuses[i], keys[i], hashes[i]);
    }
  }
}
