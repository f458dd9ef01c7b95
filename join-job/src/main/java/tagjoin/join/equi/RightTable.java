package tagjoin.join.equi;

import java.util.function.UnaryOperator;
import tagjoin.data.bytes.Swar;
import tagjoin.data.key.KeyBatches;
import tagjoin.data.key.KeyTable;
import tagjoin.data.key.KeyedSink;
import tagjoin.data.key.LookupSink;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinInput;

/**
 * The hash table of an equi-join's right rows, which every strategy probes. The rows of a key form
 * a linked list, newest first.
 */
public final class RightTable {
  private static final int NO_ROW = 0;

  /**
   * A key's one field holds {@link #MATCHED}, the count of its rows, and the newest one's position.
   */
  private static final int ROWS = 0;

  private static final long MATCHED = Long.MIN_VALUE;

  /**
   * The bytes that a row with a key of its own takes in the table's array beyond its stored size,
   * plus a spare word.
   */
  private static final int ENTRY_BYTES =
      2 * Integer.BYTES + 2 * Long.BYTES + Block.SAVED_BY_PACKING;

  private final KeyTable keys = new KeyTable(1);

  private final UnaryOperator<Row> toPartner;

  /**
   * Creates a table. {@code toPartner} applies {@link JoinStep#rightToKeep}, unless rows are stored
   * that way.
   */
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

  /**
   * Returns a sink that hashes each row's key and passes the row to {@code sink}, which adds it
   * here.
   */
  BlockSink hashing(JoinInput side, KeyedSink sink) {
    return KeyBatches.hashing(side.keyReader(), keys, sink);
  }

  /** Returns a sink that looks up each row's key here and passes the result to {@code sink}. */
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

  /** Stores a row after a link to its key's previous one, and returns the key's entry. */
  int add(Row key, long hash, Row row) {
    int entry = keys.add(key, hash);
    keys.arena().addInt(firstRow(entry));
    keys.set(entry, ROWS, ((rows(entry) + 1) << Integer.SIZE) | keys.arena().length());
    Block.add(keys.arena(), row);
    return entry;
  }

  Row key(int entry, Row view) {
    return keys.key(entry, view);
  }

  long rows(int entry) {
    return (keys.get(entry, ROWS) & ~MATCHED) >>> Integer.SIZE;
  }

  /**
   * Notes in the entry, which is in the cache anyway, that a left row has its key. Tasks that share
   * the table need no lock for it, since all write the same value.
   */
  void markMatched(int entry) {
    if (!isMatched(entry)) {
      keys.set(entry, ROWS, keys.get(entry, ROWS) | MATCHED);
    }
  }

  boolean isMatched(int entry) {
    return (keys.get(entry, ROWS) & MATCHED) != 0;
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
