package tagjoin.formats.parquet.write;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Range;
import tagjoin.data.bytes.Swar;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.column.ColumnValues;
import tagjoin.data.row.Row;

/**
 * The dictionary of a column chunk that is being written: a hash table that gives each distinct
 * cell an id, from 0. It compares cells as bytes, whatever their type, so a value that repeats is
 * not decoded for each row, unless it has to be respelt.
 *
 * <p>A cell of up to seven bytes is its own key, together with its length. A longer cell's key is
 * its hash, and its bytes are compared too.
 */
final class Dictionary {
  private static final int SHORT = Long.BYTES - 1;
  private static final int LENGTH_SHIFT = SHORT * Byte.SIZE;
  private static final long FREE = 0;
  private static final int UNKNOWN = -1;

  /** An odd multiplier that spreads a key over the table. */
  private static final long SPREAD = 0x9E37_79B9_7F4A_7C15L;

  /** The key in each slot. At most a third are taken, so most probes end at their first slot. */
  private long[] keys = new long[8];

  private int[] idInSlot = new int[keys.length];

  private final Bytes stored = new Bytes();

  /** Each id's {@link Range} in {@link #stored}. */
  private long[] entries = new long[2];

  private int size;
  private final Row wanted = new Row();
  private final Row candidate = new Row();
  private final UnaryOperator<Row> respelling;

  /** The last dictionary that ids came from, and the id that each of its entries has here. */
  private @Nullable ColumnValues source;

  private int[] idOfEntry = new int[0];

  /**
   * {@code respelling} gives a new cell in the one spelling that its value has here, so that "007"
   * gets the id of "7".
   */
  Dictionary(UnaryOperator<Row> respelling) {
    this.respelling = respelling;
  }

  int size() {
    return size;
  }

  int bytesOfCells() {
    return stored.length();
  }

  /** The memory that the cells and the hash table take. */
  long bytes() {
    return stored.length()
        + (long) entries.length * Long.BYTES
        + (long) keys.length * (Long.BYTES + Integer.BYTES);
  }

  /** Puts the ids of cells, none null, in {@code ids} from {@code at}. A new cell gets the next. */
  void addIds(ColumnCells cells, int count, int[] ids, int at) {
    byte[] bytes = cells.bytes();
    long[] all = cells.all();
    for (int i = 0; i < count; i++) {
      int start = Range.start(all[i]);
      int length = Range.length(all[i]);
      long key = keyOf(bytes, start, length);
      int slot = firstSlotOf(key);
      ids[at + i] =
          length <= SHORT && keys[slot] == key ? idInSlot[slot] : search(key, bytes, start, length);
    }
    // A long row's array must not stay in memory for the sake of this view.
    wanted.view(stored, 0);
  }

  /**
   * Does the same for the entries of another dictionary at the first {@code count} indexes. Each
   * entry is looked up only the first time that a row has it.
   */
  void addIds(ColumnValues other, int[] indexes, int count, int[] ids, int at) {
    if (other != source) {
      source = other;
      idOfEntry = new int[other.size()];
      Arrays.fill(idOfEntry, UNKNOWN);
    }
    for (int i = 0; i < count; i++) {
      int id = idOfEntry[indexes[i]];
      ids[at + i] = id == UNKNOWN ? addEntry(other.cells(), indexes[i]) : id;
    }
  }

  private int addEntry(ColumnCells entries, int index) {
    int start = Range.start(entries.all()[index]);
    int length = Range.length(entries.all()[index]);
    idOfEntry[index] =
        search(keyOf(entries.bytes(), start, length), entries.bytes(), start, length);
    return idOfEntry[index];
  }

  private static long keyOf(byte[] bytes, int start, int length) {
    return length <= SHORT
        ? (Swar.word(bytes, start) & Swar.firstBytes(length)) | ((long) length << LENGTH_SHIFT)
        : ByteHash.of(bytes, start, start + length) | Long.MIN_VALUE;
  }

  private int firstSlotOf(long key) {
    return ByteHash.bucket(key * SPREAD, keys.length);
  }

  private int search(long ownKey, byte[] bytes, int start, int length) {
    Row cell = wanted.view(bytes, start, start + length, 0);
    long key = ownKey;
    int slot = slotOf(key, cell);
    Row respelt = keys[slot] == FREE ? respelling.apply(cell) : cell;
    if (respelt != cell) {
      cell = respelt;
      key = keyOf(cell.bytes(), cell.start(), cell.length());
      slot = slotOf(key, cell);
    }
    return keys[slot] == FREE ? add(slot, key, cell) : idInSlot[slot];
  }

  /** The slot that has the cell, or else the free one that it would get. */
  private int slotOf(long key, Row cell) {
    int slot = firstSlotOf(key);
    while (keys[slot] != FREE
        && !(keys[slot] == key
            && (cell.length() <= SHORT || cellOf(idInSlot[slot]).hasTheBytesOf(cell)))) {
      slot = after(slot);
    }
    return slot;
  }

  private Row cellOf(int id) {
    int start = Range.start(entries[id]);
    return candidate.view(stored.array(), start, start + Range.length(entries[id]), 0);
  }

  private int add(int slot, long key, Row cell) {
    entries = size < entries.length ? entries : Arrays.copyOf(entries, 2 * size);
    entries[size] = Range.of(stored.length(), cell.length());
    cell.copyTo(stored);
    keys[slot] = key;
    idInSlot[slot] = size++;
    if (3 * size > keys.length) {
      doubleSlots();
    }
    return size - 1;
  }

  private void doubleSlots() {
    long[] oldKeys = keys;
    int[] oldIds = idInSlot;
    keys = new long[2 * oldKeys.length];
    idInSlot = new int[keys.length];
    for (int old = 0; old < oldKeys.length; old++) {
      if (oldKeys[old] != FREE) {
        int slot = firstSlotOf(oldKeys[old]);
        while (keys[slot] != FREE) {
          slot = after(slot);
        }
        keys[slot] = oldKeys[old];
        idInSlot[slot] = oldIds[old];
      }
    }
  }

  private int after(int slot) {
    return (slot + 1) & (keys.length - 1);
  }

  /** Frees the hash table and keeps the cells. No id may be asked for afterwards. */
  void close() {
    keys = new long[0];
    idInSlot = new int[0];
    source = null;
    idOfEntry = new int[0];
    wanted.view(stored, 0);
  }

  /** All cells, in the order of their ids. */
  ColumnCells cells() {
    return cellsAt(Arrays.copyOf(entries, size));
  }

  /** The cells of the first {@code count} ids, each once. */
  ColumnCells distinctCells(int[] ids, int count) {
    boolean[] used = new boolean[size];
    for (int i = 0; i < count; i++) {
      used[ids[i]] = true;
    }
    long[] cells = new long[size];
    int distinct = 0;
    for (int id = 0; id < size; id++) {
      cells[distinct] = entries[id];
      distinct += used[id] ? 1 : 0;
    }
    return cellsAt(Arrays.copyOf(cells, distinct));
  }

  private ColumnCells cellsAt(long[] ranges) {
    ColumnCells cells = new ColumnCells(ranges);
    cells.pointInto(stored.array());
    return cells;
  }
}
