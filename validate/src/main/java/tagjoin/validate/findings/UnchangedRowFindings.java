package tagjoin.validate.findings;

import tagjoin.spec.Side;
import tagjoin.validate.checksum.RowSum;

/**
 * What the short proof found of the rows that were not counted by key. Each task fills one, and
 * they add up.
 */
public final class UnchangedRowFindings {
  private final RowSum left = new RowSum();
  private final RowSum right = new RowSum();
  private long distinctKeys;

  /** A sum over their keys and compared cells. */
  public RowSum rows(Side side) {
    return side.pick(left, right);
  }

  public void addDistinctKeys(long onTheLeft) {
    distinctKeys += onTheLeft;
  }

  /** Whether each has exactly one partner, which is the same. */
  public boolean pairOff() {
    return left.isSameAs(right) && distinctKeys == left.rows();
  }

  void add(UnchangedRowFindings other) {
    left.add(other.left);
    right.add(other.right);
    distinctKeys += other.distinctKeys;
  }
}
