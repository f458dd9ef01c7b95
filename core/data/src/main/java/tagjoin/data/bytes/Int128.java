package tagjoin.data.bytes;

/** A signed 128-bit number that can be changed, so that a loop over rows makes no objects. */
public class Int128 {
  private static final long LOW_32 = 0xFFFF_FFFFL;

  private long high;

  /** The low half, which compares as unsigned. */
  private long low;

  public Int128 set(long high, long low) {
    this.high = high;
    this.low = low;
    return this;
  }

  public Int128 set(Int128 other) {
    return set(other.high, other.low);
  }

  public final void set(long value) {
    high = value >> (Long.SIZE - 1);
    low = value;
  }

  public final long high() {
    return high;
  }

  public final long low() {
    return low;
  }

  public final boolean isBefore(Int128 other) {
    return isBefore(high, low, other.high, other.low);
  }

  /** The same for two numbers that are given as their halves. */
  public static boolean isBefore(long high, long low, long otherHigh, long otherLow) {
    return high == otherHigh ? low + Long.MIN_VALUE < otherLow + Long.MIN_VALUE : high < otherHigh;
  }

  public final boolean isAt(Int128 other) {
    return high == other.high && low == other.low;
  }

  /** Adds {@code other}. A sum beyond 128 bits wraps round. */
  public final Int128 add(Int128 other) {
    long sum = low + other.low;
    return set(high + other.high + (Long.compareUnsigned(sum, low) < 0 ? 1 : 0), sum);
  }

  public final void negate() {
    high = low == 0 ? -high : ~high;
    low = -low;
  }

  /** Multiplies and then adds. No number may be negative, and the result must fit. */
  public final void multiplyAdd(long factor, long addend) {
    long product = low * factor;
    // multiplyHigh takes the low half as signed, so a set top bit needs a correction.
    long carried = Math.multiplyHigh(low, factor) + (low < 0 ? factor : 0);
    low = product + addend;
    high = high * factor + carried + (Long.compareUnsigned(low, product) < 0 ? 1 : 0);
  }

  /** Divides the bits, as an unsigned number, by a positive one. Returns the remainder. */
  public final long divideBy(int divisor) {
    long first = high >>> Integer.SIZE;
    long second = (first % divisor) << Integer.SIZE | (high & LOW_32);
    long third = (second % divisor) << Integer.SIZE | low >>> Integer.SIZE;
    long fourth = (third % divisor) << Integer.SIZE | (low & LOW_32);
    high = (first / divisor) << Integer.SIZE | second / divisor;
    low = (third / divisor) << Integer.SIZE | fourth / divisor;
    return fourth % divisor;
  }
}
