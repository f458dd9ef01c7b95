package tagjoin.join.operator;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Projection;
import tagjoin.data.row.ResultWriter;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.PairStatus;
import tagjoin.spec.Side;

/**
 * Builds each result row from the left projection, the right projection and any status, and writes
 * it in the output's column order.
 */
final class ResultRows {
  private final UnaryOperator<Row> leftProjection;
  private final UnaryOperator<Row> rightProjection;
  private final UnaryOperator<Row> standInForLeft;
  private final Row standInForRight;
  private final Map<PairStatus, Row> statuses = new EnumMap<>(PairStatus.class);
  private final Projection order;
  private final ResultWriter out;
  private final Bytes fields = new Bytes();
  private final Row joined = new Row();
  private Row ofLeft = new Row();

  ResultRows(JoinStep step, ResultWriter out) {
    leftProjection = step.projection(Side.LEFT);
    rightProjection = step.projection(Side.RIGHT);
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
   * Sets the left row for the following calls of {@link #with}. The row must not change until then.
   */
  void startWith(Row left) {
    ofLeft = leftProjection.apply(left);
  }

  /**
   * Writes a pair of a join without {@code compare}, whose right rows are already projected and
   * which has no status.
   */
  void with(Row projectedRight) throws IOException {
    if (order.isIdentity()) {
      out.accept(ofLeft, projectedRight);
    } else {
      write(ofLeft, projectedRight, PairStatus.SAME);
    }
  }

  void compared(Row left, Row right, PairStatus status) throws IOException {
    write(leftProjection.apply(left), rightProjection.apply(right), status);
  }

  void alone(Side side, Row row) throws IOException {
    if (side == Side.LEFT) {
      write(leftProjection.apply(row), standInForRight, PairStatus.alone(side));
    } else {
      write(standInForLeft.apply(row), rightProjection.apply(row), PairStatus.alone(side));
    }
  }

  private void write(Row first, Row second, PairStatus status) throws IOException {
    fields.clear();
    first.copyTo(fields);
    second.copyTo(fields);
    requireNonNull(statuses.get(status)).copyTo(fields);
    out.accept(order.of(joined.view(fields, first.origin())));
  }
}
