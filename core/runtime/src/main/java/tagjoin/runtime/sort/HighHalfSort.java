package tagjoin.runtime.sort;

import java.util.Arrays;

/** A radix sort of longs by their high 32 bits, with one pass for each byte. */
final class HighHalfSort {
  /** Below this, counting costs more than it saves. */
  private static final int FEW = 256;

  private static final int BYTE_VALUES = 256;

  private final int[] starts = new int[BYTE_VALUES + 1];
  private long[] spare = new long[0];

  void sort(long[] numbers, int count) {
    if (count < FEW) {
      Arrays.sort(numbers, 0, count);
      return;
    }
    spare = spare.length < count ? new long[numbers.length] : spare;
    pass(numbers, spare, count, 32);
    pass(spare, numbers, count, 40);
    pass(numbers, spare, count, 48);
    pass(spare, numbers, count, 56);
  }

  private void pass(long[] from, long[] to, int count, int shift) {
    Arrays.fill(starts, 0);
    for (int i = 0; i < count; i++) {
      starts[byteOf(from[i], shift) + 1]++;
    }
    for (int value = 0; value < BYTE_VALUES; value++) {
      starts[value + 1] += starts[value];
    }
    for (int i = 0; i < count; i++) {
      to[starts[byteOf(from[i], shift)]++] = from[i];
    }
  }

  /** Flips the sign bit, so that negative numbers come first. */
  private static int byteOf(long number, int shift) {
    return (int) ((number ^ Long.MIN_VALUE) >>> shift) & (BYTE_VALUES - 1);
  }
}
