package tagjoin.join.equi;

import java.util.function.UnaryOperator;
import tagjoin.data.key.KeyBatches;
import tagjoin.data.key.KeyLoader;
import tagjoin.data.key.KeyTable;
import tagjoin.data.key.KeyedSink;
import tagjoin.data.key.LookupSink;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.data.row.Swar;
import tagjoin.plan.JoinInput;

/** Right rows in memory, by key. Every strategy probes one of these. */
public final class RightTable {
  private static final int NO_ROW = 0;

  /**
   * A key's one number holds {@link #MET}, the count of its rows, and the newest one's position.
   */
  private static final int ROWS = 0;

  private static final long MET = Long.MIN_VALUE;

  /**
   * What a row takes in the table's array beside its packed block, if it has a key of its own, with
   * a word to spare.
   */
  private static final int ENTRY_BYTES =
      2 * Integer.BYTES + 2 * Long.BYTES + Block.SAVED_BY_PACKING;

  private final KeyTable keys = new KeyTable(1);

  private final UnaryOperator<Row> toPartner;

  /** {@code toPartner} makes a {@link JoinStep#rightToKeep} of a stored row. */
  RightTable(UnaryOperator<Row> toPartner) {
    this.toPartner = toPartner;
  }

  /** About how much memory a table of such rows takes. */
  public static long bytesFor(long rows, long bytes) {
    return bytes + rows * (ENTRY_BYTES + KeyTable.OVERHEAD_BYTES);
  }

  /** Makes room at once for a table of a known size. */
  void expect(int rows, long bytes) {
    keys.expect(rows, Math.toIntExact(bytes + (long) rows * ENTRY_BYTES));
  }

  /** Takes the rows of one side, for a sink that adds them here. */
  BlockSink hashing(JoinInput side, KeyedSink sink) {
    return KeyBatches.hashing(side.keyReader(), keys, sink);
  }

  /** Takes the rows of one side, and looks them up here. */
  BlockSink finding(JoinInput side, LookupSink sink) {
    return KeyBatches.finding(side.keyReader(), keys, sink);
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

  /**
   * For a table that was told what to {@link #expect}. Each of its entries gets one row, by {@link
   * #addRow}.
   */
  KeyLoader loader() {
    return new KeyLoader(keys);
  }

  void add(Row key, long hash, Row row) {
    addRow(keys.add(key, hash), row);
  }

  /** Stores a row after a link to the entry's previous one. */
  void addRow(int entry, Row row) {
    keys.arena().addInt(firstRow(entry));
    countRow(entry, keys.arena().length());
    Block.add(keys.arena(), row);
  }

  /** Gives the one row of a {@link KeyLoader}'s repeat to the first entry of its key. */
  void moveRow(int repeat, int first) {
    int position = firstRow(repeat);
    Swar.putInt(keys.arena().array(), position - Integer.BYTES, firstRow(first));
    countRow(first, position);
  }

  private void countRow(int entry, int position) {
    keys.set(entry, ROWS, ((rows(entry) + 1) << Integer.SIZE) | position);
  }

  Row key(int entry, Row view) {
    return keys.key(entry, view);
  }

  long rows(int entry) {
    return (keys.get(entry, ROWS) & ~MET) >>> Integer.SIZE;
  }

  /**
   * Notes in the entry, which is in the cache anyway, that a left row has its key. Tasks that share
   * the table need no lock for it, since all write the same value.
   */
  void meet(int entry) {
    if (!isMet(entry)) {
      keys.set(entry, ROWS, keys.get(entry, ROWS) | MET);
    }
  }

  boolean isMet(int entry) {
    return (keys.get(entry, ROWS) & MET) != 0;
  }

  /** The position of one of a key's rows. Go on with {@link #nextRow} while {@link #isRow}. */
  int firstRow(int entry) {
    return (int) keys.get(entry, ROWS);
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

  Row partner(int position, Row view) {
    return toPartner.apply(row(position, view));
  }
}
