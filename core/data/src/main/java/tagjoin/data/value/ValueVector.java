package tagjoin.data.value;

import tagjoin.data.bytes.Int128;

/** A batch of one column's values, as the two halves of each {@link ValueCodec#value}. */
public final class ValueVector {
  private long[] highs = new long[0];
  private long[] lows = new long[0];

  /** Makes room for so many values. Those that it had may be lost. */
  public ValueVector reserve(int count) {
    if (lows.length < count) {
      highs = new long[count];
      lows = new long[count];
    }
    return this;
  }

  public long[] highs() {
    return highs;
  }

  public long[] lows() {
    return lows;
  }

  /** Completes values that were given only as their low halves. */
  public void extendSigns(int count) {
    for (int i = 0; i < count; i++) {
      highs[i] = lows[i] >> (Long.SIZE - 1);
    }
  }

  public void set(int index, Int128 value) {
    highs[index] = value.high();
    lows[index] = value.low();
  }

  /** Takes the values that {@code other} has at the first {@code count} indexes. */
  public void gather(ValueVector other, int[] indexes, int count) {
    reserve(count);
    for (int i = 0; i < count; i++) {
      highs[i] = other.highs[indexes[i]];
      lows[i] = other.lows[indexes[i]];
    }
  }

  /** Moves two bounds apart, until they enclose the first {@code count} values. */
  public void widen(Int128 least, Int128 greatest, int count) {
    for (int i = 0; i < count; i++) {
      if (Int128.isBefore(highs[i], lows[i], least.high(), least.low())) {
        least.set(highs[i], lows[i]);
      }
      if (Int128.isBefore(greatest.high(), greatest.low(), highs[i], lows[i])) {
        greatest.set(highs[i], lows[i]);
      }
    }
  }
}
