package tagjoin.validate.proof.compare;

import tagjoin.data.row.Row;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.proof.KeyAggregate;

/**
 * The sum that proves {@code compare}. Let w be a row's hash with its origin, and c the hash of its
 * normalized compared cells. Each pair counts as
 *
 * <pre>
 * w(left) · w(right) · (c(left) − c(right))
 * </pre>
 *
 * That is zero if the pair is the same. So the pairs that the join set aside must add up to the sum
 * over all pairs, which follows from each key's two aggregates without pairing any rows.
 */
public final class PairSum {
  private PairSum() {}

  /** Sets the cell sum of a single row's aggregate to w · c. */
  public static void weighCells(KeyAggregate row, Row cells) {
    row.withCells(Checksum.multiply(row.placedSum(), Checksum.of(Side.LEFT, cells)));
  }

  /** Returns the sum over every pair of these rows. */
  public static long of(KeyAggregate left, KeyAggregate right) {
    return Checksum.subtract(
        Checksum.multiply(left.cellSum(), right.placedSum()),
        Checksum.multiply(left.placedSum(), right.cellSum()));
  }
}
