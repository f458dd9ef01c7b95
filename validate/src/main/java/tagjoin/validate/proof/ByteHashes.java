package tagjoin.validate.proof;

import java.util.function.UnaryOperator;
import tagjoin.data.row.Row;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;

/** Hashes the bytes that a projection will have when it is read back from text or from blocks. */
final class ByteHashes extends SideProjectionHasher {
  private final Side side;
  private final UnaryOperator<Row> projection;
  private final UnaryOperator<Row> readBack;
  private boolean projectedWholeRow;

  ByteHashes(Side side, UnaryOperator<Row> projection, UnaryOperator<Row> readBack) {
    this.side = side;
    this.projection = projection;
    this.readBack = readBack;
  }

  @Override
  public long ofProjection(Row row) {
    Row projected = readBack.apply(projection.apply(row));
    projectedWholeRow = projected == row;
    return Checksum.of(side, projected);
  }

  @Override
  boolean projectedWholeRow() {
    return projectedWholeRow;
  }

  @Override
  long ofWholeRow(Row row) {
    return Checksum.of(side, row);
  }
}
