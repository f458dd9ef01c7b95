package tagjoin.join.match;

import tagjoin.core.key.KeyTable;
import tagjoin.core.row.Block;
import tagjoin.core.row.Row;
import tagjoin.core.row.Swar;

/** Right rows in memory, by key. Every strategy probes one of these. */
public final class RightTable {
  private static final int NO_ROW = 0;

  // A key's numbers.
  private static final int NEWEST_ROW = 0;
  private static final int ROWS = 1;
  private static final int LEFT_ROWS = 2;
  private static final int NUMBERS = 3;

  /** What a row costs beside its block, if it has a key of its own of about this many bytes. */
  private static final int BYTES_PER_ROW =
      KeyTable.OVERHEAD_BYTES + NUMBERS * Long.BYTES + 2 * Integer.BYTES + 16;

  private final KeyTable keys = new KeyTable(NUMBERS);

  /** About how much memory a table of such rows takes. */
  public static long bytesFor(long rows, long bytes) {
    return bytes + rows * BYTES_PER_ROW;
  }

  long bytesUsed() {
    return keys.bytesUsed();
  }

  void clear() {
    keys.clear();
  }

  int keyCount() {
    return keys.size();
  }

  int entry(int index) {
    return keys.entry(index);
  }

  /** Stores a row after a link to the key's previous one, and returns the key's entry. */
  int add(Row key, Row row) {
    int entry = keys.add(key, key.hash());
    keys.arena().addInt((int) keys.get(entry, NEWEST_ROW));
    keys.set(entry, NEWEST_ROW, keys.arena().length());
    keys.increase(entry, ROWS, 1);
    Block.add(keys.arena(), row);
    return entry;
  }

  int find(Row key) {
    return keys.find(key, key.hash());
  }

  Row key(int entry, Row view) {
    return keys.key(entry, view);
  }

  long rows(int entry) {
    return keys.get(entry, ROWS);
  }

  /** Counts one more left row with this key, and returns how many there have been. */
  long meet(int entry) {
    return keys.increase(entry, LEFT_ROWS, 1);
  }

  boolean wasMet(int entry) {
    return keys.get(entry, LEFT_ROWS) > 0;
  }

  /** The position of one of a key's rows. Go on with {@link #nextRow} while {@link #isRow}. */
  int firstRow(int entry) {
    return (int) keys.get(entry, NEWEST_ROW);
  }

  int nextRow(int position) {
    return Swar.intAt(keys.arena().array(), position - Integer.BYTES);
  }

  static boolean isRow(int position) {
    return position != NO_ROW;
  }

  Row row(int position, Row view) {
    return Block.read(keys.arena().array(), position, view);
  }
}
