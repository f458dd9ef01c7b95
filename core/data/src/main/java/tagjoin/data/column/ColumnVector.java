package tagjoin.data.column;

import tagjoin.data.bytes.Range;

/**
 * One column of a {@link ColumnBatch}. Row {@code i} has the value at {@code indexes[i]}, and is
 * null if that is the size of {@code values}.
 *
 * @param isDictionary whether later batches point to the same values, which then never change
 */
@SuppressWarnings("ArrayRecordComponent") // It is a view for loops, and is never compared.
public record ColumnVector(ColumnValues values, int[] indexes, boolean isDictionary) {
  /** A row's cell, as {@link ColumnCells} has it. */
  public long cellOf(int row) {
    return values.cells().all()[indexes[row]];
  }

  /** About how many bytes the first {@code rows} values take as cells. */
  long bytes(int rows) {
    if (values.areNumbers()) {
      return (long) rows * Long.BYTES;
    }
    long[] cells = values.cells().all();
    long bytes = 0;
    for (int row = 0; row < rows; row++) {
      bytes += Range.length(cells[indexes[row]]);
    }
    return bytes;
  }
}
