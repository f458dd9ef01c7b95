package tagjoin.join.operator;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import tagjoin.data.row.Bytes;
import tagjoin.data.row.Projection;
import tagjoin.data.row.ResultWriter;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.PairStatus;
import tagjoin.spec.Side;

/** Writes the rows of a join's result, from the shares that its sides fill. */
final class ResultRows {
  private final UnaryOperator<Row> leftShare;
  private final UnaryOperator<Row> rightShare;
  private final UnaryOperator<Row> standInForLeft;
  private final Row standInForRight;
  private final Map<PairStatus, Row> statuses = new EnumMap<>(PairStatus.class);
  private final Projection order;
  private final ResultWriter out;
  private final Bytes shares = new Bytes();
  private final Row joined = new Row();
  private Row ofLeft = new Row();

  ResultRows(JoinStep step, ResultWriter out) {
    leftShare = step.projection(Side.LEFT);
    rightShare = step.projection(Side.RIGHT);
    standInForLeft = step.standInForLeft();
    standInForRight = step.standInForRight();
    Arrays.stream(PairStatus.values()).forEach(status -> statuses.put(status, step.status(status)));
    int[] positions = step.positionsLeftThenRight();
    int[] sources = new int[positions.length];
    for (int i = 0; i < positions.length; i++) {
      sources[positions[i]] = i;
    }
    order = new Projection(sources, sources.length);
    this.out = out;
  }

  /**
   * Sets the left row for the calls of {@link #with} that follow, and must stay as it is for them.
   */
  void startWith(Row left) {
    ofLeft = leftShare.apply(left);
  }

  /**
   * For a join without {@code compare}, whose partners are shares already and which has no status.
   */
  void with(Row share) throws IOException {
    if (order.picksAll()) {
      out.accept(ofLeft, share);
    } else {
      write(ofLeft, share, PairStatus.SAME);
    }
  }

  void compared(Row left, Row right, PairStatus status) throws IOException {
    write(leftShare.apply(left), rightShare.apply(right), status);
  }

  void alone(Side side, Row row) throws IOException {
    if (side == Side.LEFT) {
      write(leftShare.apply(row), standInForRight, PairStatus.alone(side));
    } else {
      write(standInForLeft.apply(row), rightShare.apply(row), PairStatus.alone(side));
    }
  }

  private void write(Row first, Row second, PairStatus status) throws IOException {
    shares.clear();
    first.copyTo(shares);
    second.copyTo(shares);
    requireNonNull(statuses.get(status)).copyTo(shares);
    out.accept(order.of(joined.view(shares, first.origin())));
  }
}
