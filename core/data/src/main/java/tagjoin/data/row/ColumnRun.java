package tagjoin.data.row;

/**
 * Finds one run of adjacent columns in a row, scanning from whichever end is nearer. It is a faster
 * {@link FieldBoundaries} for that common case.
 */
public final class ColumnRun {
  private final int before;
  private final int length;
  private final int after;

  /** Selects the columns from {@code first}, inclusive, to {@code end}, exclusive. */
  public ColumnRun(int first, int end, int width) {
    this.before = first;
    this.length = end - first;
    this.after = width - end;
  }

  /** Points {@code view} at the columns, including the last one's {@link Fields#END}. */
  public Row in(Row row, Row view) {
    byte[] bytes = row.bytes();
    int start;
    int end;
    if (before <= after) {
      start = Fields.skip(bytes, row.start(), before);
      end =
          length <= after
              ? Fields.skip(bytes, start, length)
              : Fields.skipBack(bytes, row.end(), after);
    } else {
      end = Fields.skipBack(bytes, row.end(), after);
      start =
          length <= before
              ? Fields.skipBack(bytes, end, length)
              : Fields.skip(bytes, row.start(), before);
    }
    return view.view(bytes, start, end, row.origin());
  }
}
