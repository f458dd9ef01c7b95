package tagjoin.core.parquet.write;

import java.util.Arrays;
import tagjoin.core.parquet.page.ColumnCells;
import tagjoin.core.row.ByteHash;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Swar;

/**
 * A dictionary of strings. A short one is known by four words that cover it between them, so a
 * search takes the same steps whatever its length. Of a longer one, those are a sample and a hash.
 */
final class TextIds implements Dictionary {
  private static final int SHORT = 4 * Long.BYTES;

  /**
   * A string's numbers are its four words, and then its place in {@link #plain} as one of some
   * {@link ColumnCells}.
   */
  private static final int NUMBERS = 5;

  private final Bytes plain = new Bytes();
  private long[] numbers = new long[2 * NUMBERS];

  /** An id plus one, or zero if free. At most a quarter are taken. */
  private int[] slots = new int[8];

  private int size;

  @Override
  public Bytes entries() {
    return plain;
  }

  @Override
  public void close() {
    numbers = new long[0];
    slots = new int[0];
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public long bytes() {
    return plain.length()
        + (long) numbers.length * Long.BYTES
        + (long) slots.length * Integer.BYTES;
  }

  /** Takes a range of the array of some {@link Bytes}. */
  int idOf(byte[] bytes, int start, int length) {
    long mask = Swar.firstBytes(length);
    int last = start + Math.max(0, length - Long.BYTES);
    long a = Swar.word(bytes, start) & mask;
    long b = Swar.word(bytes, Math.min(last, start + Long.BYTES)) & mask;
    long c =
        length > SHORT
            ? ByteHash.of(bytes, start, start + length)
            : Swar.word(bytes, Math.min(last, start + 2 * Long.BYTES)) & mask;
    long d = Swar.word(bytes, last) & mask;
    int slot = slotOf(a, b, c, d);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
      int at = (slots[slot] - 1) * NUMBERS;
      long differing =
          (numbers[at] ^ a)
              | (numbers[at + 1] ^ b)
              | (numbers[at + 2] ^ c)
              | (numbers[at + 3] ^ d)
              | (ColumnCells.length(numbers[at + 4]) ^ length);
      if (differing == 0
          && (length <= SHORT || isAt(ColumnCells.start(numbers[at + 4]), bytes, start, length))) {
        return slots[slot] - 1;
      }
    }
    plain.addInt(length);
    plain.add(bytes, start, start + length);
    return add(slot, a, b, c, d, ColumnCells.of(plain.length() - length, length));
  }

  private boolean isAt(int stored, byte[] bytes, int start, int length) {
    return Arrays.equals(plain.array(), stored, stored + length, bytes, start, start + length);
  }

  private int slotOf(long a, long b, long c, long d) {
    return ByteHash.bucket(
        ByteHash.of(a + SPREAD * b, c + SPREAD * Long.rotateLeft(d, 29)), slots.length);
  }

  private int add(int slot, long... own) {
    System.arraycopy(own, 0, numbers, size * NUMBERS, NUMBERS);
    slots[slot] = ++size;
    if (size * NUMBERS == numbers.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    numbers = Arrays.copyOf(numbers, 2 * numbers.length);
    slots = new int[2 * slots.length];
    for (int id = 0, at = 0; id < size; id++, at += NUMBERS) {
      int slot = slotOf(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = id + 1;
    }
  }
}
