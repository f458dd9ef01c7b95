package tagjoin.runtime.sort;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.QuickSort;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.value.SortKey;

/** The {@link SortEntry entries} that are in memory. Sorting moves only a number for each. */
final class SortBuffer implements IndexedSortable {
  private static final int PREFETCHED = 128;
  private static final int CACHE_LINE = 64;

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
  private long prefetched;

  private final Bytes entries = new Bytes();

  /**
   * For each entry, its key's hash in the high half and its position in the low half. The hash
   * alone tells most keys apart.
   */
  private long[] order = new long[16];

  private final HighHalfSort byHash = new HighHalfSort();
  private int count;

  /** Whether the entries being sorted all have one key, as those with one hash mostly do. */
  private boolean oneKey;

  private final int leadingWords;

  SortBuffer(int leadingWords) {
    this.leadingWords = leadingWords;
  }

  void add(Row key, SortKey sortKey, int kind, Row row) {
    if (count == order.length) {
      order = Arrays.copyOf(order, 2 * count);
    }
    int hash = (int) key.hash();
    order[count++] = ((long) hash << Integer.SIZE) | entries.length();
    SortEntry.add(entries, hash, key, sortKey, kind, row);
  }

  long bytesUsed() {
    return entries.length() + 2L * count * Long.BYTES;
  }

  /** Passes the entries to {@code sink} in order, and empties the buffer. */
  void drainTo(RowSink sink) throws IOException {
    byHash.sort(order, count);
    QuickSort withinAHash = new QuickSort();
    Row stored = new Row();
    for (int first = 0, end = 0, fetched = 0; first < count; first = end) {
      while (end < count && (order[end] ^ order[first]) >>> Integer.SIZE == 0) {
        end++;
      }
      if (end > fetched) {
        fetched = prefetch(fetched, Math.min(count, end + PREFETCHED));
      }
      if (end - first > 1) {
        oneKey = haveOneKey(first, end);
        withinAHash.sort(this, first, end);
      }
      for (int i = first; i < end; i++) {
        sink.accept(Block.read(entries.array(), (int) order[i], stored));
      }
    }
    count = 0;
    entries.clear();
  }

  /**
   * Touches the next entries to bring them into the cache. In a loop of nothing but reads, the
   * processor overlaps many cache misses.
   */
  private int prefetch(int from, int to) {
    byte[] bytes = entries.array();
    int sum = 0;
    for (int i = from; i < to; i++) {
      int at = (int) order[i];
      sum +=
          bytes[at]
              + bytes[Math.min(at + CACHE_LINE, bytes.length - 1)]
              + bytes[Math.min(at + 2 * CACHE_LINE, bytes.length - 1)];
    }
    prefetched += sum;
    return to;
  }

  private boolean haveOneKey(int first, int end) {
    int differences = 0;
    for (int i = first + 1; i < end; i++) {
      differences |=
          SortEntry.compareKeys(entries.array(), contentOf(first), entries.array(), contentOf(i));
    }
    return differences == 0;
  }

  private int contentOf(int index) {
    return (int) order[index] + Block.HEADER_BYTES;
  }

  void release() {
    entries.release();
  }

  @Override
  public int compare(int i, int j) {
    byte[] bytes = entries.array();
    return oneKey
        ? SortEntry.compareWithinAKey(bytes, contentOf(i), bytes, contentOf(j), leadingWords)
        : SortEntry.compare(bytes, contentOf(i), bytes, contentOf(j), leadingWords);
  }

  @Override
  public void swap(int i, int j) {
    long moved = order[i];
    order[i] = order[j];
    order[j] = moved;
  }
}
