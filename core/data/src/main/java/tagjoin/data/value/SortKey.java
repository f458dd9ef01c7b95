package tagjoin.data.value;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Int128;
import tagjoin.data.bytes.Swar;

/**
 * A reusable 128-bit number that sorts as the value that it stands for. {@link SortKeyReader} makes
 * it.
 */
public final class SortKey extends Int128 {
  public static final int BYTES = 2 * Long.BYTES;

  @Override
  public SortKey set(long high, long low) {
    super.set(high, low);
    return this;
  }

  @Override
  public SortKey set(Int128 other) {
    return set(other.high(), other.low());
  }

  /** Makes this sort before every value. */
  public SortKey setLeast() {
    return set(Long.MIN_VALUE, 0);
  }

  /** Makes this sort after every value. */
  public SortKey setGreatest() {
    return set(Long.MAX_VALUE, -1);
  }

  /** Flips every bit, which reverses the order. Doing it twice changes nothing. */
  public SortKey reverse() {
    return set(~high(), ~low());
  }

  /** Adds a number that is not negative, and saturates at the greatest sort key. */
  SortKey advance(long moreHigh, long moreLow) {
    long sumLow = low() + moreLow;
    long sumHigh = high() + moreHigh + (Long.compareUnsigned(sumLow, low()) < 0 ? 1 : 0);
    return sumHigh < high() ? setGreatest() : set(sumHigh, sumLow);
  }

  /** Moves to the next greater sort key, which makes an inclusive end an exclusive one. */
  public SortKey next() {
    return advance(0, 1);
  }

  public void addTo(Bytes bytes) {
    bytes.addLong(high());
    bytes.addLong(low());
  }

  public void put(byte[] bytes, int at) {
    Swar.putWord(bytes, at, high());
    Swar.putWord(bytes, at + Long.BYTES, low());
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
