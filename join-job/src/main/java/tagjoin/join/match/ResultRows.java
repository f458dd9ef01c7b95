package tagjoin.join.match;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import tagjoin.core.compare.PairStatus;
import tagjoin.core.job.Side;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.plan.ResultOrder;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.ResultWriter;
import tagjoin.core.row.Row;

/** Writes the rows of a join's result, from the shares that its sides fill. */
final class ResultRows {
  private final UnaryOperator<Row> leftShare;
  private final UnaryOperator<Row> rightShare;
  private final UnaryOperator<Row> standInForLeft;
  private final Row standInForRight;
  private final Map<PairStatus, Row> statuses = new EnumMap<>(PairStatus.class);
  private final ResultOrder order;
  private final Bytes ending = new Bytes();
  private final Row view = new Row();

  ResultRows(JoinStep step, ResultWriter out) {
    leftShare = step.share(Side.LEFT);
    rightShare = step.share(Side.RIGHT);
    standInForLeft = step.standInForLeft();
    standInForRight = step.standInForRight();
    Arrays.stream(PairStatus.values()).forEach(status -> statuses.put(status, step.status(status)));
    order = new ResultOrder(step, out);
  }

  /** For a join without {@code compare}, whose partners are shares already. */
  void pair(Row left, Row share) throws IOException {
    order.write(leftShare.apply(left), share);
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

  private void write(Row ofLeft, Row ofRight, PairStatus status) throws IOException {
    ending.clear();
    ofRight.copyTo(ending);
    requireNonNull(statuses.get(status)).copyTo(ending);
    order.write(ofLeft, view.view(ending, 0));
  }
}
