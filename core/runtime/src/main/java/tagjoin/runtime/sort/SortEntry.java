package tagjoin.runtime.sort;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;

/**
 * A movable view of what a {@link KeySorter} sorts. Stored, it is a row of a {@link Block}: the
 * key's hash and length, the sort key, the kind, the key, and the row.
 */
public final class SortEntry {
  private static final int KEY_LENGTH = Integer.BYTES;
  private static final int SORT_KEY = KEY_LENGTH + Integer.BYTES;
  private static final int KIND = SORT_KEY + SortKey.BYTES;
  private static final int KEY = KIND + Integer.BYTES;

  private final Row key = new Row();
  private final Row row = new Row();
  private final SortKey sortKey = new SortKey();
  private int kind;

  public Row key() {
    return key;
  }

  public SortKey point() {
    return sortKey;
  }

  public int kind() {
    return kind;
  }

  public Row row() {
    return row;
  }

  static void add(Bytes block, int hash, Row key, SortKey sortKey, int kind, Row row) {
    block.addInt(KEY + key.length() + row.length());
    block.addLong(row.origin());
    block.addInt(hash);
    block.addInt(key.length());
    sortKey.addTo(block);
    block.addInt(kind);
    key.copyTo(block);
    row.copyTo(block);
  }

  SortEntry view(Row stored) {
    byte[] bytes = stored.bytes();
    int at = stored.start();
    key.view(bytes, at + KEY, at + KEY + Swar.intAt(bytes, at + KEY_LENGTH), stored.origin());
    row.view(bytes, key.end(), stored.end(), stored.origin());
    sortKey.read(bytes, at + SORT_KEY);
    kind = Swar.intAt(bytes, at + KIND);
    return this;
  }

  /**
   * Compares two stored entries. Each position is where the content starts, just after the origin.
   */
  static int compare(byte[] a, int atA, byte[] b, int atB, int leadingWords) {
    int order = Integer.compare(Swar.intAt(a, atA), Swar.intAt(b, atB));
    order = order != 0 ? order : compareKeys(a, atA, b, atB);
    return order != 0 ? order : compareWithinAKey(a, atA, b, atB, leadingWords);
  }

  static int compareWithinAKey(byte[] a, int atA, byte[] b, int atB, int leadingWords) {
    int order = SortKey.compare(a, atA + SORT_KEY, b, atB + SORT_KEY);
    order =
        order != 0 ? order : Integer.compare(Swar.intAt(a, atA + KIND), Swar.intAt(b, atB + KIND));
    for (int word = 0; order == 0 && word < leadingWords; word++) {
      int offset = KEY + Swar.intAt(a, atA + KEY_LENGTH) + word * Long.BYTES;
      order = Long.compare(Swar.word(a, atA + offset), Swar.word(b, atB + offset));
    }
    order =
        order != 0
            ? order
            : Long.compare(Swar.word(a, atA - Long.BYTES), Swar.word(b, atB - Long.BYTES));
    // The rows that an earlier join made of one row share its origin.
    return order != 0
        ? order
        : compareBytes(
            a,
            atA,
            Swar.intAt(a, atA - Block.HEADER_BYTES),
            b,
            atB,
            Swar.intAt(b, atB - Block.HEADER_BYTES));
  }

  static int compareKeys(byte[] a, int atA, byte[] b, int atB) {
    return compareBytes(
        a,
        atA + KEY,
        Swar.intAt(a, atA + KEY_LENGTH),
        b,
        atB + KEY,
        Swar.intAt(b, atB + KEY_LENGTH));
  }

  static int compareKeys(Row a, Row b) {
    return compareBytes(a.bytes(), a.start(), a.length(), b.bytes(), b.start(), b.length());
  }

  /**
   * Compares by length and then word by word. Most keys are too short for a library call to pay
   * off.
   */
  private static int compareBytes(
      byte[] a, int atA, int length, byte[] b, int atB, int otherLength) {
    int order = Integer.compare(length, otherLength);
    for (int i = 0; order == 0 && i < length; i += Long.BYTES) {
      long mask = Swar.firstBytes(length - i);
      order = Long.compare(Swar.word(a, atA + i) & mask, Swar.word(b, atB + i) & mask);
    }
    return order;
  }
}
