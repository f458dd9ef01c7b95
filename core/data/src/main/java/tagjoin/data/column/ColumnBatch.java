package tagjoin.data.column;

import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;

/**
 * Some consecutive rows of a file, as one {@link ColumnVector} for each column. A batch is valid
 * until its reader is asked for the next.
 *
 * <p>The rows have consecutive origins, so the origin of any row that was made from one of them
 * says where in the batch its other values are.
 */
public final class ColumnBatch {
  private final @Nullable ColumnVector[] columns;
  private final int rows;
  private final long firstOrigin;

  /** A null in {@code columns} is a column in which every row is null. */
  public ColumnBatch(@Nullable ColumnVector[] columns, int rows, long firstOrigin) {
    this.columns = columns;
    this.rows = rows;
    this.firstOrigin = firstOrigin;
  }

  public int rows() {
    return rows;
  }

  public int width() {
    return columns.length;
  }

  public @Nullable ColumnVector column(int position) {
    return columns[position];
  }

  long originOf(int index) {
    return firstOrigin + index;
  }

  /** The index of the row that {@code row} was made from. */
  public int indexOf(Row row) {
    return (int) (row.origin() - firstOrigin);
  }

  /** Puts one row's fields in {@code own}. For many rows, {@link RowAssembly} is faster. */
  public Row row(int index, Bytes own, Row view) {
    own.release();
    for (ColumnVector column : columns) {
      if (column != null) {
        column.values().addCell(column.indexes()[index], own);
      }
      own.add(Fields.END);
    }
    return view.view(own, originOf(index));
  }

  /**
   * About how many bytes the fields of all rows take. A column that was not read counts as numbers.
   */
  public long bytes() {
    long bytes = (long) rows * columns.length;
    for (ColumnVector column : columns) {
      bytes += column == null ? (long) rows * Long.BYTES : column.bytes(rows);
    }
    return bytes;
  }

  /** No row's values are longer than this together. */
  public long longestRow() {
    long bytes = 0;
    for (ColumnVector column : columns) {
      bytes += column == null ? 0 : column.values().longest();
    }
    return bytes;
  }

  /** False if no value was read as null for not fitting its type. */
  public boolean mayHaveMismatches() {
    for (ColumnVector column : columns) {
      if (column != null && column.values().mayHaveMismatches()) {
        return true;
      }
    }
    return false;
  }
}
