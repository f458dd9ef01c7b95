package tagjoin.validate.proof;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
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
  private final @Nullable Boundaries status;
  private final RowSum found;
  private final Row share = new Row();

  public ReadBack(JoinStep step, RowSum found) {
    int width = step.columns().size();
    this.leftThenRight = new Projection(step.positionsLeftThenRight(), width);
    this.seam = new Boundaries(IntStream.of(step.positionsFrom(Side.LEFT).length), width);
    int statuses = step.positionsOfStatus().length;
    this.status = statuses == 0 ? null : new Boundaries(IntStream.of(width - statuses), width);
    this.found = found;
  }

  @Override
  public void accept(Row written) {
    Row row = leftThenRight.of(written);
    int middle = seam.find(row)[0];
    int end = status == null ? row.end() : status.find(row)[0];
    long left = Checksum.of(Side.LEFT, share.view(row.bytes(), row.start(), middle, 0));
    long right = Checksum.of(Side.RIGHT, share.view(row.bytes(), middle, end, 0));
    long shares = Checksum.multiply(left, right);
    found.add(
        1,
        status == null
            ? shares
            : Checksum.multiply(
                shares, StatusFactors.of(share.view(row.bytes(), end, row.end(), 0))));
  }
}
