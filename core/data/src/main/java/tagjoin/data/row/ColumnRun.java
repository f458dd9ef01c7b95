package tagjoin.data.row;

/**
 * Finds neighbouring columns in a row, from whichever end is nearer. It is {@link FieldBoundaries}
 * for the usual case.
 */
public final class ColumnRun {
  private final int before;
  private final int length;
  private final int after;

  /** The columns from {@code first} up to {@code end}, which is not one of them. */
  public ColumnRun(int first, int end, int width) {
    this.before = first;
    this.length = end - first;
    this.after = width - end;
  }

  /** Points {@code view} at them, each with its end. */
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
