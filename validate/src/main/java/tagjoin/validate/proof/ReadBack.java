package tagjoin.validate.proof;

import tagjoin.core.job.Side;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.Projection;
import tagjoin.core.row.Row;
import tagjoin.core.row.RowSink;

/**
 * Sums the rows that a join has written. It knows their columns, and nothing of how they were made.
 */
public final class ReadBack implements RowSink {
  private final Projection left;
  private final Projection right;
  private final RowSum found;

  public ReadBack(JoinStep step, RowSum found) {
    this.left = new Projection(step.positionsFrom(Side.LEFT), step.columns().size());
    this.right = new Projection(step.positionsFrom(Side.RIGHT), step.columns().size());
    this.found = found;
  }

  @Override
  public void accept(Row row) {
    found.add(1, Checksum.multiply(Checksum.of(left.of(row)), Checksum.of(right.of(row))));
  }
}
