package tagjoin.validate.proof.asof;

import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.plan.asof.IntervalReader;
import tagjoin.spec.Side;

/** Appends the time to a left row's key, and the start and declared end to a right row's. */
final class TimeSuffix implements KeyReader.Suffix {
  private final Side side;
  private final IntervalReader intervals;
  private final @Nullable IntervalBounds bounds;

  TimeSuffix(AsOfPlan plan, Side side, @Nullable IntervalBounds bounds) {
    this.side = side;
    this.intervals = plan.reader(side);
    this.bounds = bounds;
  }

  static int bytes(Side side) {
    return side == Side.LEFT ? SortKey.BYTES : 2 * SortKey.BYTES;
  }

  @Override
  public boolean addTo(Bytes built, Row key, Row row) {
    if (!intervals.read(row)) {
      return false;
    }
    if (side == Side.RIGHT) {
      intervals.start().addTo(built);
      intervals.end().addTo(built);
    } else {
      (bounds == null ? intervals.start() : bounds.lastBefore(key, intervals.start())).addTo(built);
    }
    return true;
  }
}
