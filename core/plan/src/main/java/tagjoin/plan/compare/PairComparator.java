package tagjoin.plan.compare;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.Moment;
import tagjoin.data.value.SortKey;
import tagjoin.data.value.SortKeyEncoder;
import tagjoin.data.value.SortKeyReader;
import tagjoin.plan.column.OrderableTypes;
import tagjoin.spec.Side;
import tagjoin.spec.Tolerance;

/**
 * Compares a pair of matched rows cell by cell and returns its {@link PairStatus}. The join and
 * validation both use it.
 */
public final class PairComparator {
  /** Is called for each cell that differs, with both values from {@link CellNormalizer}. */
  public interface Listener {
    void differs(int column, boolean tolerated, Row leftValue, Row rightValue) throws IOException;
  }

  private final List<ComparedColumn> columns;
  private final CellNormalizer left;
  private final CellNormalizer right;
  private final Listener listener;
  private final boolean readAlike;
  private final Row leftValue = new Row();
  private final Row rightValue = new Row();
  private final SortKeyReader times =
      SortKeyEncoder.of(List.of(OrderableTypes.TIMESTAMP)).readerOf(OrderableTypes.TIMESTAMP);
  private final SortKey time = new SortKey();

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
        : compareEach(left.normalize(leftCells), right.normalize(rightCells));
  }

  private PairStatus compareEach(Row leftValues, Row rightValues) throws IOException {
    PairStatus status = PairStatus.SAME;
    int l = leftValues.start();
    int r = rightValues.start();
    for (int column = 0; column < columns.size(); column++) {
      l = leftValues.field(l, leftValue).end();
      r = rightValues.field(r, rightValue).end();
      if (!leftValue.hasTheBytesOf(rightValue)) {
        boolean tolerated = isTolerated(column);
        listener.differs(column, tolerated, leftValue, rightValue);
        status =
            tolerated && status != PairStatus.DIFFERENT
                ? PairStatus.TOLERATED
                : PairStatus.DIFFERENT;
      }
    }
    return status;
  }

  /** A cell's {@link CellNormalizer#number}, for a {@link Listener}. */
  public @Nullable Decimal number(Side side, int column) {
    return side.pick(left, right).number(column);
  }

  private boolean isTolerated(int column) {
    Tolerance within = columns.get(column).entry().within();
    if (within != null && within.isATime()) {
      BigDecimal earlier = secondsOf(leftValue);
      BigDecimal later = secondsOf(rightValue);
      return earlier != null && later != null && within.allows(earlier, later);
    }
    Decimal one = left.number(column);
    Decimal other = right.number(column);
    return within != null
        && one != null
        && other != null
        && within.allows(one.toBigDecimal(), other.toBigDecimal());
  }

  /** The seconds since 1970 of a normalized date or timestamp, or null if it is neither. */
  private @Nullable BigDecimal secondsOf(Row value) {
    return times.read(value.bytes(), value.start(), value.end() - 1, time)
        ? BigDecimal.valueOf(time.high()).add(BigDecimal.valueOf(time.low(), Moment.NANO_DIGITS))
        : null;
  }
}
