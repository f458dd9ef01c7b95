package tagjoin.data.column;

import java.util.Arrays;
import java.util.BitSet;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Range;
import tagjoin.data.bytes.Swar;
import tagjoin.data.row.Block;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;

/**
 * Turns a {@link ColumnBatch} into rows. It measures the rows, and then copies one column after
 * another into all of them, so each loop sees values of much the same length.
 */
public final class RowAssembly {
  /**
   * A cell of at most this length is copied as two whole words. The next cell overwrites the
   * excess, or it falls in a gap after the row.
   */
  private static final int SHORT = 2 * Long.BYTES;

  private static final int ENOUGH_BYTES = 4 * Block.TARGET_BYTES;

  private final BitSet leftOut = new BitSet();
  private final Bytes rows = new Bytes();
  private ColumnBatch batch = new ColumnBatch(new ColumnVector[0], 0, 0);
  private long[] lengths = new long[0];
  private int[] ends = new int[0];
  private int built;
  private int next;

  /** The columns at {@code leftOut} are null in every row. */
  public RowAssembly(int... leftOut) {
    Arrays.stream(leftOut).forEach(this.leftOut::set);
  }

  public void start(ColumnBatch other) {
    batch = other;
    built = 0;
    next = 0;
    if (ends.length < batch.rows()) {
      lengths = new long[batch.rows()];
      ends = new int[batch.rows()];
    }
    Arrays.fill(lengths, 0, batch.rows(), batch.width());
    for (int position = 0; position < batch.width(); position++) {
      ColumnVector column = batch.column(position);
      if (column != null && !leftOut.get(position)) {
        measure(column.values().cells().all(), column.indexes());
      }
    }
  }

  /** Points {@code view} at the next row, until the next call. Returns false after the last. */
  public boolean next(Row view) {
    if (next == built) {
      if (built == batch.rows()) {
        return false;
      }
      buildMore();
    }
    view.view(rows.array(), ends[next] - (int) lengths[next], ends[next], batch.originOf(next));
    next++;
    return true;
  }

  private void measure(long[] cells, int[] indexes) {
    for (int i = 0, count = batch.rows(); i < count; i++) {
      lengths[i] += Range.length(cells[indexes[i]]);
    }
  }

  private void buildMore() {
    long bytes = 0;
    for (; built < batch.rows() && bytes < ENOUGH_BYTES; built++) {
      ends[built] = (int) bytes;
      bytes += lengths[built] + SHORT;
    }
    rows.release();
    byte[] out = rows.reserve(Math.toIntExact(bytes));
    int nulls = 0;
    for (int position = 0; position < batch.width(); position++) {
      ColumnVector column = batch.column(position);
      if (column == null || leftOut.get(position)) {
        nulls++;
      } else {
        addNulls(nulls, out);
        nulls = 0;
        copy(column.values().cells(), column.indexes(), out);
      }
    }
    addNulls(nulls, out);
  }

  private void copy(ColumnCells column, int[] indexes, byte[] out) {
    long[] cells = column.all();
    byte[] in = column.bytes();
    for (int i = next; i < built; i++) {
      int start = Range.start(cells[indexes[i]]);
      int length = Range.length(cells[indexes[i]]);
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

  private void addNulls(int count, byte[] out) {
    for (int left = count; left > 0; left -= Long.BYTES) {
      int some = Math.min(left, Long.BYTES);
      for (int i = next; i < built; i++) {
        Swar.putWord(out, ends[i], Swar.repeated(Fields.END));
        ends[i] += some;
      }
    }
  }
}
