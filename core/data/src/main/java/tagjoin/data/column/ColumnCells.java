package tagjoin.data.column;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Range;
import tagjoin.data.bytes.Utf8;
import tagjoin.data.row.Fields;

/**
 * Some values of one column, as the fields of rows have them. Each cell is a range of one array,
 * which has the spare bytes of a {@link Bytes}. A cell is a {@link Range}, so a dictionary look-up
 * is a single read.
 */
public final class ColumnCells {

  public static final long NULL = 0;

  /** A string that is read as null, since it is not UTF-8. */
  public static final long NOT_UTF8 = 1L << Integer.SIZE;

  /** A date or timestamp that is read as null, since it is later than any other. */
  public static final long INFINITY = 2L << Integer.SIZE;

  /** A date or timestamp that is read as null, since it is earlier than any other. */
  public static final long NEGATIVE_INFINITY = 3L << Integer.SIZE;

  private final long[] cells;
  private byte[] bytes = new Bytes(0).array();
  private boolean sawMismatch;

  public ColumnCells(int capacity) {
    this(new long[capacity]);
  }

  public ColumnCells(long[] cells) {
    this.cells = cells;
  }

  /** The array of cells, which the caller may change. */
  public long[] all() {
    return cells;
  }

  public byte[] bytes() {
    return bytes;
  }

  public void pointInto(byte[] array) {
    bytes = array;
  }

  /**
   * Turns the first {@code count} cells from a file's raw strings into valid fields. An invalid
   * string becomes {@link #NOT_UTF8}. An empty one gets {@link Fields#EMPTY} in the byte before it,
   * which must be spare.
   */
  public void checkStrings(int count) {
    checkStrings(count, false);
  }

  /** The same, and quicker if the caller knows that all are ASCII. */
  public void checkStrings(int count, boolean areAscii) {
    for (int i = 0; i < count; i++) {
      int start = Range.start(cells[i]);
      if (Range.length(cells[i]) == 0) {
        bytes[start - 1] = Fields.EMPTY;
        cells[i] = Range.of(start - 1, 1);
      } else if (!areAscii
          && Utf8.firstInvalid(bytes, start, start + Range.length(cells[i])) >= 0) {
        cells[i] = NOT_UTF8;
        sawMismatch = true;
      }
    }
  }

  public void setInfinite(int cell, boolean positive) {
    cells[cell] = positive ? INFINITY : NEGATIVE_INFINITY;
    sawMismatch = true;
  }

  /** False if no cell is {@link #NOT_UTF8} or infinite. */
  public boolean mayHaveMismatches() {
    return sawMismatch;
  }
}
