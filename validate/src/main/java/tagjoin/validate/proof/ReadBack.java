package tagjoin.validate.proof;

import java.util.stream.IntStream;
import tagjoin.core.job.Side;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.Boundaries;
import tagjoin.core.row.Projection;
import tagjoin.core.row.Row;
import tagjoin.core.row.RowSink;

/**
 * Sums the rows that a join has written. It knows their columns, and nothing of how they were made.
 */
public final class ReadBack implements RowSink {
  private final Projection leftThenRight;
  private final Boundaries seam;
  private final RowSum found;
  private final Row share = new Row();

  public ReadBack(JoinStep step, RowSum found) {
    int width = step.columns().size();
    this.leftThenRight = new Projection(step.positionsLeftThenRight(), width);
    this.seam = new Boundaries(IntStream.of(step.positionsFrom(Side.LEFT).length), width);
    this.found = found;
  }

  @Override
  public void accept(Row written) {
    Row row = leftThenRight.of(written);
    int middle = seam.find(row)[0];
    long left = Checksum.of(Side.LEFT, share.view(row.bytes(), row.start(), middle, 0));
    long right = Checksum.of(Side.RIGHT, share.view(row.bytes(), middle, row.end(), 0));
    found.add(1, Checksum.multiply(left, right));
  }
}
