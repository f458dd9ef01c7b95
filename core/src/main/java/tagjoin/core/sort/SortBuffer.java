package tagjoin.core.sort;

import java.io.IOException;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.QuickSort;
import tagjoin.core.row.Block;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Row;
import tagjoin.core.row.RowSink;
import tagjoin.core.type.Point;

/** The {@link SortEntry entries} that are in memory. Sorting moves only a number for each. */
final class SortBuffer implements IndexedSortable {
  private final Bytes entries = new Bytes();

  /** A key's hash above its entry's position. Most keys are told apart by that alone. */
  private long[] order = new long[16];

  private int count;

  void add(Row key, Point point, int kind, Row row) {
    if (count == order.length) {
      order = Arrays.copyOf(order, 2 * count);
    }
    int hash = (int) key.hash();
    order[count++] = ((long) hash << Integer.SIZE) | entries.length();
    SortEntry.add(entries, hash, key, point, kind, row);
  }

  long bytesUsed() {
    return entries.length() + (long) count * Long.BYTES;
  }

  /** Hands over the stored entries in order, and forgets them. */
  void drainTo(RowSink sink) throws IOException {
    Arrays.sort(order, 0, count);
    QuickSort withinAHash = new QuickSort();
    Row stored = new Row();
    for (int first = 0, end = 0; first < count; first = end) {
      while (end < count && (order[end] ^ order[first]) >>> Integer.SIZE == 0) {
        end++;
      }
      if (end - first > 1) {
        withinAHash.sort(this, first, end);
      }
      for (int i = first; i < end; i++) {
        sink.accept(Block.read(entries.array(), (int) order[i], stored));
      }
    }
    count = 0;
    entries.clear();
  }

  void release() {
    entries.release();
  }

  @Override
  public int compare(int i, int j) {
    return SortEntry.compare(
        entries.array(),
        (int) order[i] + Block.HEADER_BYTES,
        entries.array(),
        (int) order[j] + Block.HEADER_BYTES);
  }

  @Override
  public void swap(int i, int j) {
    ArrayUtils.swap(order, i, j);
  }
}
