package tagjoin.formats.parquet.write;

import java.util.Arrays;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.bytes.Range;
import tagjoin.data.bytes.Swar;

/**
 * A dictionary of strings. A string of up to 32 bytes is compared as four overlapping words that
 * cover it, so a look-up takes the same steps whatever its length. For a longer string, three words
 * and a hash are compared first, and then all its bytes.
 */
final class TextIds extends Dictionary {
  private static final int SHORT = 4 * Long.BYTES;

  /**
   * Each string has five numbers: its four words, and its range in {@link #plain}, as a {@link
   * Range}.
   */
  private static final int NUMBERS = 5;

  TextIds() {
    super(NUMBERS);
  }

  /**
   * The id of a string, which is added if it is new. The array must have the spare bytes of a
   * {@code Bytes}.
   */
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
    for (; slots[slot] != 0; slot = after(slot)) {
      int at = (slots[slot] - 1) * NUMBERS;
      long differing =
          (numbers[at] ^ a)
              | (numbers[at + 1] ^ b)
              | (numbers[at + 2] ^ c)
              | (numbers[at + 3] ^ d)
              | (Range.length(numbers[at + 4]) ^ length);
      if (differing == 0
          && (length <= SHORT || isAt(Range.start(numbers[at + 4]), bytes, start, length))) {
        return slots[slot] - 1;
      }
    }
    plain.addInt(length);
    plain.add(bytes, start, start + length);
    return add(slot, a, b, c, d, Range.of(plain.length() - length, length));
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
    return take(slot);
  }

  @Override
  int firstSlotOf(int id) {
    int at = id * NUMBERS;
    return slotOf(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]);
  }
}
