package tagjoin.validate.findings;

import java.util.HashMap;
import java.util.Map;
import tagjoin.plan.compare.PairStatus;
import tagjoin.validate.checksum.RowSum;

/**
 * What validation found about a join's {@code compare}. Each task fills one, and the driver adds
 * them up.
 */
public final class CompareFindings {
  private final RowSum predicted = new RowSum();
  private final RowSum setAside = new RowSum();
  private final Map<Integer, ColumnFindings> columns = new HashMap<>();
  private long tolerated;

  /** Whether a pair was set aside though it is the same, and so adds nothing to the sum. */
  private boolean needless;

  /** All pairs and their {@link PairSum}, as the tables predict them. */
  public RowSum predicted() {
    return predicted;
  }

  /** Whether the pairs that the join set aside are exactly those that are not the same. */
  public boolean isComplete() {
    return predicted.checksum() == setAside.checksum() && !needless;
  }

  public long pairs() {
    return predicted.rows();
  }

  public long same() {
    return predicted.rows() - setAside.rows();
  }

  public long tolerated() {
    return tolerated;
  }

  public long different() {
    return setAside.rows() - tolerated;
  }

  /** By its position among those that are compared. */
  public ColumnFindings column(int position) {
    return columns.computeIfAbsent(position, unseen -> new ColumnFindings());
  }

  public void addPair(PairStatus status, long pairSum) {
    setAside.add(1, pairSum);
    needless |= status == PairStatus.SAME;
    tolerated += status == PairStatus.TOLERATED ? 1 : 0;
  }

  /** Counts the pairs that the short proof found to be the same. */
  public void addUnchanged(long pairs) {
    predicted.add(pairs, 0);
    columns.values().forEach(ColumnFindings::addUnchanged);
  }

  void add(CompareFindings other) {
    predicted.add(other.predicted);
    setAside.add(other.setAside);
    other.columns.forEach((position, found) -> column(position).add(found));
    tolerated += other.tolerated;
    needless |= other.needless;
  }
}
