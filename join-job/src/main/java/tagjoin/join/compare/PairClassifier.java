package tagjoin.join.compare;

import java.io.IOException;
import tagjoin.data.row.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.PairComparator;
import tagjoin.plan.compare.PairStatus;
import tagjoin.plan.result.StoredPair;

/**
 * Compares each pair of a join that has {@code compare}, and sets aside those that are not the
 * same.
 */
public final class PairClassifier {
  private final PairComparator comparator;
  private final RowSink setAside;
  private final Bytes pair = new Bytes();
  private final Row view = new Row();

  public PairClassifier(JoinStep step, RowSink setAside) {
    this.comparator = step.pairComparator((column, tolerated, left, right) -> {});
    this.setAside = setAside;
  }

  public PairStatus compare(Row left, Row right) throws IOException {
    PairStatus status = comparator.compare(left, right);
    if (status != PairStatus.SAME) {
      setAside.accept(StoredPair.of(left, right, pair, view));
      pair.release();
    }
    return status;
  }
}
