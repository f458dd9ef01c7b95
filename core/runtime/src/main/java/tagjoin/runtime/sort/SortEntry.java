package tagjoin.runtime.sort;

import tagjoin.data.row.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.row.Swar;
import tagjoin.data.type.SortKey;

/**
 * A movable view of what a {@link KeySorter} sorts. Stored, it is a row of a {@link Block}: the
 * key's hash and length, the point, the kind, the key, and the row.
 */
public final class SortEntry {
  private static final int KEY_LENGTH = Integer.BYTES;
  private static final int POINT = KEY_LENGTH + Integer.BYTES;
  private static final int KIND = POINT + SortKey.BYTES;
  private static final int KEY = KIND + Integer.BYTES;

  private final Row key = new Row();
  private final Row row = new Row();
  private final SortKey point = new SortKey();
  private int kind;

  public Row key() {
    return key;
  }

  public SortKey point() {
    return point;
  }

  public int kind() {
    return kind;
  }

  public Row row() {
    return row;
  }

  static void add(Bytes block, int hash, Row key, SortKey point, int kind, Row row) {
    block.addInt(KEY + key.length() + row.length());
    block.addLong(row.origin());
    block.addInt(hash);
    block.addInt(key.length());
    point.addTo(block);
    block.addInt(kind);
    key.copyTo(block);
    row.copyTo(block);
  }

  SortEntry view(Row stored) {
    byte[] bytes = stored.bytes();
    int at = stored.start();
    key.view(bytes, at + KEY, at + KEY + Swar.intAt(bytes, at + KEY_LENGTH), stored.origin());
    row.view(bytes, key.end(), stored.end(), stored.origin());
    point.read(bytes, at + POINT);
    kind = Swar.intAt(bytes, at + KIND);
    return this;
  }

  /** Each position is where a stored row's content starts, just after its origin. */
  static int compare(byte[] a, int atA, byte[] b, int atB) {
    int order = Integer.compare(Swar.intAt(a, atA), Swar.intAt(b, atB));
    order = order != 0 ? order : compareKeys(a, atA, b, atB);
    return order != 0 ? order : compareWithinAKey(a, atA, b, atB);
  }

  static int compareWithinAKey(byte[] a, int atA, byte[] b, int atB) {
    int order = SortKey.compare(a, atA + POINT, b, atB + POINT);
    order =
        order != 0 ? order : Integer.compare(Swar.intAt(a, atA + KIND), Swar.intAt(b, atB + KIND));
    return order != 0
        ? order
        : Long.compare(Swar.word(a, atA - Long.BYTES), Swar.word(b, atB - Long.BYTES));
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

  /** By length and then word by word. Most keys are too short for a call to compare them to pay. */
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
