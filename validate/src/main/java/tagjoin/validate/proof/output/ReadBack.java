package tagjoin.validate.proof.output;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.data.column.BatchSink;
import tagjoin.data.column.CellHasher;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.row.ColumnRun;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.type.Column;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.proof.compare.StatusFactors;

/**
 * Computes the count and checksum of the rows that a join wrote. It uses only the plan's list of
 * which side fills each column. The report of an output in Iceberg stores the checksum of its
 * batches, so that must not change.
 */
public final class ReadBack implements RowSink, BatchSink {
  private static final char LEFT = 'L';
  private static final char RIGHT = 'R';
  private static final char STATUS = 'S';

  private final boolean hasStatus;
  private final Projection leftThenRight;
  private final ColumnRun rightProjection;

  private final CellHasher leftCells;
  private final CellHasher rightCells;
  private final CellHasher statusCells;
  private final RowSum found;
  private final Row projection = new Row();

  public ReadBack(JoinStep step, RowSum found) {
    this(step.columns(), sidesOf(step), found);
  }

  /** {@code sides} is as {@link #sidesOf} gives it. */
  public ReadBack(List<Column> columns, String sides, RowSum found) {
    int width = columns.size();
    int[] left = positionsOf(LEFT, sides);
    int[] right = positionsOf(RIGHT, sides);
    int[] status = positionsOf(STATUS, sides);
    this.leftThenRight =
        new Projection(
            Stream.of(left, right, status).flatMapToInt(Arrays::stream).toArray(), width);
    this.rightProjection = new ColumnRun(left.length, width - status.length, width);
    this.hasStatus = status.length > 0;
    this.leftCells = hasherOf(columns, left);
    this.rightCells = hasherOf(columns, right);
    this.statusCells = hasherOf(columns, status);
    this.found = found;
  }

  /** A letter for each of a join's columns, for the side that fills it, as in "LLR". */
  public static String sidesOf(JoinStep step) {
    StringBuilder sides = new StringBuilder(String.valueOf(STATUS).repeat(step.columns().size()));
    Arrays.stream(step.positionsFrom(Side.LEFT)).forEach(at -> sides.setCharAt(at, LEFT));
    Arrays.stream(step.positionsFrom(Side.RIGHT)).forEach(at -> sides.setCharAt(at, RIGHT));
    return sides.toString();
  }

  private static int[] positionsOf(char side, String sides) {
    return IntStream.range(0, sides.length()).filter(at -> sides.charAt(at) == side).toArray();
  }

  private static CellHasher hasherOf(List<Column> columns, int[] positions) {
    return new CellHasher(
        Arrays.stream(positions)
            .mapToObj(at -> new CellHasher.Cell(at, at, columns.get(at).type()))
            .toList(),
        columns.size());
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
