package tagjoin.data.type;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;

/**
 * A reusable 128-bit number that sorts as the value that it stands for. {@link SortKeyEncoder}
 * makes it.
 */
public final class SortKey {
  public static final int BYTES = 2 * Long.BYTES;

  private long high;

  /** The low half, which compares as unsigned. */
  private long low;

  public SortKey set(long high, long low) {
    this.high = high;
    this.low = low;
    return this;
  }

  public SortKey set(SortKey other) {
    return set(other.high, other.low);
  }

  /** Makes this sort before every value. */
  public SortKey setLeast() {
    return set(Long.MIN_VALUE, 0);
  }

  /** Makes this sort after every value. */
  public SortKey setGreatest() {
    return set(Long.MAX_VALUE, -1);
  }

  long high() {
    return high;
  }

  long low() {
    return low;
  }

  public boolean isBefore(SortKey other) {
    return high < other.high || (high == other.high && Long.compareUnsigned(low, other.low) < 0);
  }

  public boolean isAt(SortKey other) {
    return high == other.high && low == other.low;
  }

  /** Flips every bit, which reverses the order. Doing it twice changes nothing. */
  public SortKey reverse() {
    return set(~high, ~low);
  }

  /** Adds a number that is not negative, and saturates at the greatest sort key. */
  SortKey advance(long moreHigh, long moreLow) {
    long sumLow = low + moreLow;
    long sumHigh = high + moreHigh + (Long.compareUnsigned(sumLow, low) < 0 ? 1 : 0);
    return sumHigh < high ? setGreatest() : set(sumHigh, sumLow);
  }

  /** Moves to the next greater sort key, which makes an inclusive end an exclusive one. */
  public SortKey next() {
    return advance(0, 1);
  }

  public void addTo(Bytes bytes) {
    bytes.addLong(high);
    bytes.addLong(low);
  }

  public void put(byte[] bytes, int at) {
    Swar.putWord(bytes, at, high);
    Swar.putWord(bytes, at + Long.BYTES, low);
  }

  public SortKey read(byte[] bytes, int at) {
    return set(Swar.word(bytes, at), Swar.word(bytes, at + Long.BYTES));
  }

  /** Compares two serialized sort keys in place. */
  public static int compare(byte[] a, int atA, byte[] b, int atB) {
    int order = Long.compare(Swar.word(a, atA), Swar.word(b, atB));
    return order != 0
        ? order
        : Long.compareUnsigned(Swar.word(a, atA + Long.BYTES), Swar.word(b, atB + Long.BYTES));
  }
}
