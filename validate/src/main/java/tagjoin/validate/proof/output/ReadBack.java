package tagjoin.validate.proof.output;

import java.util.Arrays;
import tagjoin.data.column.BatchSink;
import tagjoin.data.column.CellHasher;
import tagjoin.data.column.ColumnBatch;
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
public final class ReadBack implements RowSink, BatchSink {
  private final boolean hasStatus;
  private final Projection leftThenRight;
  private final ColumnRun rightProjection;

  private final CellHasher leftCells;
  private final CellHasher rightCells;
  private final CellHasher statusCells;
  private final RowSum found;
  private final Row projection = new Row();

  public ReadBack(JoinStep step, RowSum found) {
    int width = step.columns().size();
    this.leftThenRight = new Projection(step.positionsLeftThenRight(), width);
    int statuses = step.positionsOfStatus().length;
    this.rightProjection =
        new ColumnRun(step.positionsFrom(Side.LEFT).length, width - statuses, width);
    this.hasStatus = statuses > 0;
    this.leftCells = hasherOf(step, step.positionsFrom(Side.LEFT));
    this.rightCells = hasherOf(step, step.positionsFrom(Side.RIGHT));
    this.statusCells = hasherOf(step, step.positionsOfStatus());
    this.found = found;
  }

  private static CellHasher hasherOf(JoinStep step, int[] positions) {
    return new CellHasher(
        Arrays.stream(positions)
            .mapToObj(at -> new CellHasher.Cell(at, at, step.columns().get(at).type()))
            .toList(),
        step.columns().size());
  }

  @Override
  public void accept(Row written) {
    Row row = leftThenRight.of(written);
    long right = Checksum.of(Side.RIGHT, rightProjection.in(row, projection));
    int end = projection.end();
    long left =
        Checksum.of(Side.LEFT, projection.view(row.bytes(), row.start(), projection.start(), 0));
    add(
        left,
        right,
        !hasStatus ? 0 : Checksum.of(Side.LEFT, projection.view(row.bytes(), end, row.end(), 0)));
  }

  @Override
  public void accept(ColumnBatch written) {
    long[] left = leftCells.sumsOf(written);
    long[] right = rightCells.sumsOf(written);
    long[] status = statusCells.sumsOf(written);
    for (int row = 0; row < written.rows(); row++) {
      add(
          Checksum.ofCells(Side.LEFT, left[row]),
          Checksum.ofCells(Side.RIGHT, right[row]),
          !hasStatus ? 0 : Checksum.ofCells(Side.LEFT, status[row]));
    }
  }

  private void add(long left, long right, long status) {
    long product = Checksum.multiply(left, right);
    found.add(1, !hasStatus ? product : Checksum.multiply(product, StatusFactors.ofHash(status)));
  }
}
