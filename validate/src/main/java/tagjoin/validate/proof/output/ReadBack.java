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
 * Computes the count and checksum of the rows that a join wrote. It uses only the plan's list of
 * which side fills each column.
 */
public final class ReadBack implements RowSink {
  private final Projection leftThenRight;
  private final ColumnRun rightProjection;
  private final boolean hasStatus;
  private final RowSum found;
  private final Row projection = new Row();

  public ReadBack(JoinStep step, RowSum found) {
    int width = step.columns().size();
    this.leftThenRight = new Projection(step.positionsLeftThenRight(), width);
    int statuses = step.positionsOfStatus().length;
    this.rightProjection =
        new ColumnRun(step.positionsFrom(Side.LEFT).length, width - statuses, width);
    this.hasStatus = statuses > 0;
    this.found = found;
  }

  @Override
  public void accept(Row written) {
    Row row = leftThenRight.of(written);
    long right = Checksum.of(Side.RIGHT, rightProjection.in(row, projection));
    int end = projection.end();
    long left =
        Checksum.of(Side.LEFT, projection.view(row.bytes(), row.start(), projection.start(), 0));
    long product = Checksum.multiply(left, right);
    found.add(
        1,
        hasStatus
            ? Checksum.multiply(
                product, StatusFactors.of(projection.view(row.bytes(), end, row.end(), 0)))
            : product);
  }
}
