package tagjoin.validate.proof.output;

import tagjoin.data.row.ColumnRun;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.proof.compare.StatusFactors;

/**
 * Sums the rows that a join has written. It knows their columns, and nothing of how they were made.
 */
public final class ReadBack implements RowSink {
  private final Projection leftThenRight;
  private final ColumnRun rightShare;
  private final boolean hasStatus;
  private final RowSum found;
  private final Row share = new Row();

  public ReadBack(JoinStep step, RowSum found) {
    int width = step.columns().size();
    this.leftThenRight = new Projection(step.positionsLeftThenRight(), width);
    int statuses = step.positionsOfStatus().length;
    this.rightShare = new ColumnRun(step.positionsFrom(Side.LEFT).length, width - statuses, width);
    this.hasStatus = statuses > 0;
    this.found = found;
  }

  @Override
  public void accept(Row written) {
    Row row = leftThenRight.of(written);
    long right = Checksum.of(Side.RIGHT, rightShare.in(row, share));
    int end = share.end();
    long left = Checksum.of(Side.LEFT, share.view(row.bytes(), row.start(), share.start(), 0));
    long shares = Checksum.multiply(left, right);
    found.add(
        1,
        hasStatus
            ? Checksum.multiply(
                shares, StatusFactors.of(share.view(row.bytes(), end, row.end(), 0)))
            : shares);
  }
}
