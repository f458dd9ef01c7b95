package tagjoin.validate.checksum;

import tagjoin.data.bytes.ByteHash;
import tagjoin.data.row.Row;
import tagjoin.spec.Side;

/**
 * Arithmetic modulo the prime 2^61 - 1. A joined row's checksum is the product of the hashes of its
 * two sides. So the result can be predicted without pairing any rows: if a key has the left rows a
 * and b and the right row c, its output sums to a·c + b·c = (a + b)·c.
 */
public final class Checksum {
  private static final int BITS = 61;
  private static final long PRIME = (1L << BITS) - 1;

  private Checksum() {}

  /**
   * Hashes the columns that one side gives to a result row. Each side has its own hash function,
   * since multiplication is commutative and would not notice two cells changing sides.
   */
  public static long of(Side side, Row projection) {
    return fit(side == Side.LEFT ? projection.hash() : ByteHash.of(projection.hash(), 0));
  }

  /** Does the same for the sum that a {@code CellHasher} gives. */
  public static long ofCells(Side side, long sum) {
    return fit(ByteHash.of(sum, side == Side.LEFT ? 0 : 1));
  }

  /** Combines a whole row's hash with its origin, since a receipt shows both. */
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
    // Branch-free, since a branch here would be mispredicted half of the time.
    long less = belowTwiceThePrime - PRIME;
    return less + ((less >> (Long.SIZE - 1)) & PRIME);
  }
}
