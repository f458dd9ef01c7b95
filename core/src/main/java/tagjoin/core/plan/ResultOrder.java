package tagjoin.core.plan;

import java.io.IOException;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Projection;
import tagjoin.core.row.ResultWriter;
import tagjoin.core.row.Row;

/** Puts the two shares of a result row in the order of its columns. */
public final class ResultOrder {
  private final Projection order;
  private final ResultWriter out;
  private final Bytes shares = new Bytes();
  private final Row joined = new Row();

  public ResultOrder(JoinStep step, ResultWriter out) {
    int[] positions = step.positionsLeftThenRight();
    int[] sources = new int[positions.length];
    for (int i = 0; i < positions.length; i++) {
      sources[positions[i]] = i;
    }
    this.order = new Projection(sources, sources.length);
    this.out = out;
  }

  /** {@code right} ends in the status, if the result has one. */
  public void write(Row left, Row right) throws IOException {
    if (order.picksAll()) {
      out.accept(left, right);
      return;
    }
    shares.clear();
    left.copyTo(shares);
    right.copyTo(shares);
    out.accept(order.of(joined.view(shares, left.origin())));
  }
}
