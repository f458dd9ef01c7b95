package tagjoin.formats.parquet.write;

import java.util.Arrays;
import tagjoin.data.row.Bytes;

/** Numbers the distinct values that it is shown, from 0. */
abstract class Dictionary {
  /** An odd multiplier that spreads a number over a hash table. */
  static final long SPREAD = 0x9E37_79B9_7F4A_7C15L;

  /** The values by id, as PLAIN. */
  final Bytes plain = new Bytes();

  /** What each value is known by, in the order of the ids. */
  long[] numbers;

  /**
   * An id plus one, or zero if free. At most a quarter are taken, so nearly every search ends at
   * once.
   */
  int[] slots = new int[8];

  int size;

  Dictionary(int numbersPerValue) {
    numbers = new long[2 * numbersPerValue];
  }

  Bytes entries() {
    return plain;
  }

  int size() {
    return size;
  }

  /** What the entries and finding their ids take in memory. */
  long bytes() {
    return plain.length()
        + (long) numbers.length * Long.BYTES
        + (long) slots.length * Integer.BYTES;
  }

  /** Frees all but the entries, since no more ids will be asked for. */
  void close() {
    numbers = new long[0];
    slots = new int[0];
  }

  /**
   * Gives the next id to a value whose numbers are in place, and which was not found at {@code
   * slot}.
   */
  int take(int slot) {
    slots[slot] = ++size;
    if (4 * size == slots.length) {
      numbers = Arrays.copyOf(numbers, 2 * numbers.length);
      slots = new int[2 * slots.length];
      for (int id = 0; id < size; id++) {
        int free = firstSlotOf(id);
        while (slots[free] != 0) {
          free = after(free);
        }
        slots[free] = id + 1;
      }
    }
    return size - 1;
  }

  int after(int slot) {
    return (slot + 1) & (slots.length - 1);
  }

  /** Where the search for a known value starts. */
  abstract int firstSlotOf(int id);
}
