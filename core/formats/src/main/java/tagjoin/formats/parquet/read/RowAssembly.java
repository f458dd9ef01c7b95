package tagjoin.formats.parquet.read;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Range;
import tagjoin.data.bytes.Swar;
import tagjoin.data.row.Block;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.formats.parquet.page.ColumnCells;

/**
 * Turns columns of {@link ColumnCells} into rows. It measures the rows, and then copies one column
 * after another into all of them, so each loop sees values of much the same length.
 */
final class RowAssembly {
  /**
   * A cell of at most this length is copied as two whole words. The next cell overwrites the
   * excess, or it falls in a gap after the row.
   */
  private static final int SHORT = 2 * Long.BYTES;

  private static final int ENOUGH_BYTES = 4 * Block.TARGET_BYTES;

  private final @Nullable ChunkReader[] columns;
  private final Bytes rows = new Bytes();
  private final long[] lengths;
  private final int[] ends;

  /** A null in {@code columns} gives a null field in every row. */
  RowAssembly(@Nullable ChunkReader[] columns, int batch) {
    this.columns = columns;
    this.lengths = new long[batch];
    this.ends = new int[batch];
  }

  /** Builds from one to {@code most} rows from the columns' next cells, and returns how many. */
  int build(int most) {
    Arrays.fill(lengths, 0, most, columns.length);
    for (ChunkReader column : columns) {
      if (column != null) {
        measure(column.cells().all(), column.next(), most);
      }
    }
    int count = 0;
    long bytes = 0;
    for (; count < most && bytes < ENOUGH_BYTES; count++) {
      ends[count] = (int) bytes;
      bytes += lengths[count] + SHORT;
    }
    rows.release();
    byte[] out = rows.reserve(Math.toIntExact(bytes));
    for (ChunkReader column : columns) {
      if (column == null) {
        addNulls(out, count);
      } else {
        copy(column.cells(), column.next(), out, count);
        column.skip(count);
      }
    }
    return count;
  }

  Row row(int index, Row view) {
    return view.view(rows.array(), ends[index] - (int) lengths[index], ends[index], 0);
  }

  private void measure(long[] cells, int first, int count) {
    for (int i = 0; i < count; i++) {
      lengths[i] += Range.length(cells[first + i]);
    }
  }

  private void copy(ColumnCells column, int first, byte[] out, int count) {
    long[] cells = column.all();
    byte[] in = column.bytes();
    for (int i = 0; i < count; i++) {
      int start = Range.start(cells[first + i]);
      int length = Range.length(cells[first + i]);
      int at = ends[i];
      if (length <= SHORT) {
        Swar.putWord(out, at, Swar.word(in, start));
        Swar.putWord(out, at + Long.BYTES, Swar.word(in, start + Long.BYTES));
      } else {
        System.arraycopy(in, start, out, at, length);
      }
      out[at + length] = Fields.END;
      ends[i] = at + length + 1;
    }
  }

  private void addNulls(byte[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[ends[i]++] = Fields.END;
    }
  }
}
