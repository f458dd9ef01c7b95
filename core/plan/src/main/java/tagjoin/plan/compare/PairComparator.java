package tagjoin.plan.compare;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.spec.Tolerance;

/** Gives a pair of matched rows its status. */
public final class PairComparator {
  /** Hears of each cell that is not the same. A form is one field of {@link CellNormalizer}. */
  public interface Listener {
    void differs(int column, boolean tolerated, Row leftForm, Row rightForm) throws IOException;
  }

  private final List<ComparedColumn> columns;
  private final CellNormalizer left;
  private final CellNormalizer right;
  private final Listener listener;
  private final boolean readAlike;
  private final Row leftForm = new Row();
  private final Row rightForm = new Row();

  public PairComparator(
      List<ComparedColumn> columns, CellNormalizer left, CellNormalizer right, Listener listener) {
    this.columns = columns;
    this.left = left;
    this.right = right;
    this.listener = listener;
    this.readAlike = columns.stream().allMatch(ComparedColumn::isReadAlike);
  }

  public PairStatus compare(Row leftRow, Row rightRow) throws IOException {
    Row leftCells = left.cellsOf(leftRow);
    Row rightCells = right.cellsOf(rightRow);
    return readAlike && leftCells.hasTheBytesOf(rightCells)
        ? PairStatus.SAME
        : judgeEach(left.normalize(leftCells), right.normalize(rightCells));
  }

  private PairStatus judgeEach(Row leftForms, Row rightForms) throws IOException {
    PairStatus status = PairStatus.SAME;
    int l = leftForms.start();
    int r = rightForms.start();
    for (int column = 0; column < columns.size(); column++) {
      l = leftForms.field(l, leftForm).end();
      r = rightForms.field(r, rightForm).end();
      if (!leftForm.hasTheBytesOf(rightForm)) {
        boolean tolerated = isTolerated(columns.get(column).entry().within());
        listener.differs(column, tolerated, leftForm, rightForm);
        status =
            tolerated && status != PairStatus.DIFFERENT
                ? PairStatus.TOLERATED
                : PairStatus.DIFFERENT;
      }
    }
    return status;
  }

  private boolean isTolerated(@Nullable Tolerance within) {
    if (within == null) {
      return false;
    }
    BigDecimal one = CellNormalizer.number(leftForm);
    BigDecimal other = CellNormalizer.number(rightForm);
    return one != null && other != null && within.allows(one, other);
  }
}
