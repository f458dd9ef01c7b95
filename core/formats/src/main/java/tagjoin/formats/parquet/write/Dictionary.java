package tagjoin.formats.parquet.write;

import java.util.Arrays;
import tagjoin.data.bytes.Bytes;

/**
 * The dictionary of a column chunk that is being written: a hash table that gives each distinct
 * value an id, from 0. {@link ValueIds} and {@link TextIds} do the look-ups.
 */
abstract class Dictionary {
  /** An odd multiplier that spreads a number over a hash table. */
  static final long SPREAD = 0x9E37_79B9_7F4A_7C15L;

  /** The values by id, as PLAIN. */
  final Bytes plain = new Bytes();

  /** The {@code long}s by which each value is compared, in the order of the ids. */
  long[] numbers;

  /**
   * Each slot has an id plus one, or zero if it is free. At most a quarter are taken, so nearly
   * every probe ends at its first slot.
   */
  int[] slots = new int[8];

  int size;

  Dictionary(int numbersPerValue) {
    numbers = new long[2 * numbersPerValue];
  }

  /** The memory that the values and the hash table take. */
  long bytes() {
    return plain.length()
        + (long) numbers.length * Long.BYTES
        + (long) slots.length * Integer.BYTES;
  }

  /** Frees the hash table and keeps the values. No id may be asked for afterwards. */
  void close() {
    numbers = new long[0];
    slots = new int[0];
  }

  /**
   * Gives the next id to a new value, and returns it. The caller has stored the value's {@link
   * #numbers}, and its probe ended at the free {@code slot}.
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
