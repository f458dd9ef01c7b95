package tagjoin.formats.parquet.page;

import tagjoin.data.row.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Utf8;

/**
 * Some values of one column as text: ranges of one array of some {@link Bytes}. A cell is its start
 * and its length in one {@code long}, so a dictionary hands it out with one read.
 */
public final class ColumnCells {
  public static final long NULL = 0;

  /** A string that is read as null, since it is not UTF-8. */
  public static final long NOT_UTF8 = 1L << Integer.SIZE;

  /** A date or timestamp that is read as null, since it is later than any other. */
  public static final long INFINITY = 2L << Integer.SIZE;

  /** The same for one that is earlier than any other. */
  public static final long NEGATIVE_INFINITY = 3L << Integer.SIZE;

  private final long[] cells;
  private byte[] bytes = new Bytes(0).array();
  private boolean sawMisfit;

  public ColumnCells(int capacity) {
    this.cells = new long[capacity];
  }

  public static long of(int start, int length) {
    return (long) start << Integer.SIZE | length;
  }

  public static int start(long cell) {
    return (int) (cell >>> Integer.SIZE);
  }

  public static int length(long cell) {
    return (int) cell;
  }

  /** The caller may change them. */
  public long[] all() {
    return cells;
  }

  public byte[] bytes() {
    return bytes;
  }

  public void pointInto(byte[] array) {
    bytes = array;
  }

  /** For cells that are copied from those of {@code other}. */
  public void pointInto(ColumnCells other) {
    bytes = other.bytes;
    sawMisfit |= other.sawMisfit;
  }

  /**
   * Makes fields of the first cells, which are strings as a file has them. One may be {@link
   * #NOT_UTF8}. An empty one gets {@link Fields#EMPTY} in the byte before it, which must be spare.
   */
  public void checkStrings(int count) {
    for (int i = 0; i < count; i++) {
      int start = start(cells[i]);
      if (length(cells[i]) == 0) {
        bytes[start - 1] = Fields.EMPTY;
        cells[i] = of(start - 1, 1);
      } else if (Utf8.firstInvalid(bytes, start, start + length(cells[i])) >= 0) {
        cells[i] = NOT_UTF8;
        sawMisfit = true;
      }
    }
  }

  public void setInfinite(int cell, boolean positive) {
    cells[cell] = positive ? INFINITY : NEGATIVE_INFINITY;
    sawMisfit = true;
  }

  /** False if no cell is {@link #NOT_UTF8} or infinite. */
  public boolean mayHaveMisfits() {
    return sawMisfit;
  }
}
