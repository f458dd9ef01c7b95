package tagjoin.join.match;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import tagjoin.core.compare.PairStatus;
import tagjoin.core.job.Side;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Projection;
import tagjoin.core.row.Row;

/** Builds the rows of a join's result, with the columns in the order that the job asks for. */
final class ResultRows {
  private final UnaryOperator<Row> leftShare;
  private final UnaryOperator<Row> rightShare;
  private final UnaryOperator<Row> standInForLeft;
  private final Row standInForRight;
  private final Map<PairStatus, Row> statuses = new EnumMap<>(PairStatus.class);
  private final Projection order;
  private final Bytes shares = new Bytes();
  private final Row joined = new Row();
  private int leftLength;
  private long leftOrigin;

  ResultRows(JoinStep step) {
    leftShare = step.share(Side.LEFT);
    rightShare = step.share(Side.RIGHT);
    standInForLeft = step.standInForLeft();
    standInForRight = step.standInForRight();
    Arrays.stream(PairStatus.values()).forEach(status -> statuses.put(status, step.status(status)));
    order = step.order();
  }

  /** Sets the left row for the calls of {@link #with} that follow. */
  void startWith(Row left) {
    begin(leftShare.apply(left));
  }

  Row alone(Side side, Row row) {
    begin(side == Side.LEFT ? leftShare.apply(row) : standInForLeft.apply(row));
    return ending(
        side == Side.LEFT ? standInForRight : rightShare.apply(row), PairStatus.alone(side));
  }

  private void begin(Row share) {
    shares.clear();
    share.copyTo(shares);
    leftLength = shares.length();
    leftOrigin = share.origin();
  }

  /** For a join without {@code compare}. */
  Row with(Row share) {
    shares.setLength(leftLength);
    share.copyTo(shares);
    return order.of(joined.view(shares, leftOrigin));
  }

  Row compared(Row left, Row right, PairStatus status) {
    startWith(left);
    return ending(rightShare.apply(right), status);
  }

  private Row ending(Row share, PairStatus status) {
    shares.setLength(leftLength);
    share.copyTo(shares);
    requireNonNull(statuses.get(status)).copyTo(shares);
    return order.of(joined.view(shares, leftOrigin));
  }
}
