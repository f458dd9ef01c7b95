package tagjoin.validate.checksum;

import tagjoin.data.row.ByteHash;
import tagjoin.data.row.Row;
import tagjoin.spec.Side;

/**
 * Arithmetic modulo the prime 2^61 - 1. A joined row counts as the product of its two sides'
 * hashes, so all pairs of one key sum to the product of the sides' sums, which needs no pairing to
 * predict.
 */
public final class Checksum {
  private static final int BITS = 61;
  private static final long PRIME = (1L << BITS) - 1;

  private Checksum() {}

  /**
   * The hash of what one side gives to a row. A product does not know the order of its factors, so
   * each side has a hash of its own: otherwise two cells could change places unseen.
   */
  public static long of(Side side, Row share) {
    return fit(side == Side.LEFT ? share.hash() : ByteHash.of(share.hash(), 0));
  }

  /** The hash of a whole row together with its place, as a receipt shows both. */
  public static long placed(long ofRow, long origin) {
    return fit(ByteHash.of(ofRow, origin));
  }

  private static long fit(long hash) {
    return reduce(hash >>> (Long.SIZE - BITS));
  }

  public static long add(long a, long b) {
    return reduce(a + b);
  }

  public static long subtract(long a, long b) {
    return reduce(a + PRIME - b);
  }

  public static long multiply(long a, long b) {
    long low = a * b;
    // 2^61 is 1 modulo the prime, so the product's bits above the 61st are simply added.
    return reduce(
        (low & PRIME) + ((Math.multiplyHigh(a, b) << (Long.SIZE - BITS)) | (low >>> BITS)));
  }

  private static long reduce(long belowTwiceThePrime) {
    // A test would be a branch, which the processor guesses wrongly half of the time.
    long less = belowTwiceThePrime - PRIME;
    return less + ((less >> (Long.SIZE - 1)) & PRIME);
  }
}
