package tagjoin.validate.proof.asof;

import org.jspecify.annotations.Nullable;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.type.Point;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.plan.asof.SpanReader;
import tagjoin.spec.Side;

/** Follows a left row's key with its time, and a right row's with its start and its own end. */
public final class TimeSuffix implements KeyReader.Suffix {
  private final Side side;
  private final SpanReader spans;
  private final @Nullable Cuts cuts;

  public TimeSuffix(AsOfPlan plan, Side side, @Nullable Cuts cuts) {
    this.side = side;
    this.spans = plan.reader(side);
    this.cuts = cuts;
  }

  public static int bytes(Side side) {
    return side == Side.LEFT ? Point.BYTES : 2 * Point.BYTES;
  }

  @Override
  public boolean addTo(Bytes built, Row key, Row row) {
    if (!spans.read(row)) {
      return false;
    }
    if (side == Side.RIGHT) {
      spans.start().addTo(built);
      spans.end().addTo(built);
    } else {
      (cuts == null ? spans.start() : cuts.lastBefore(key, spans.start())).addTo(built);
    }
    return true;
  }
}
