package tagjoin.data.row;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where some chosen columns of a row start. For a few columns it scans once from each end of
 * the row. For many it lets {@link FieldStarts} find all of them.
 */
public final class FieldBoundaries {
  /** Searching for one column costs about as much as skipping this many. */
  private static final int SEARCH_COST = 4;

  private final @Nullable FieldStarts all;
  private final int[] columns;
  private final int width;
  private final int inFirstHalf;
  private final int[] positions;

  /** {@code columns} may hold {@code width}, which stands for the row's end. */
  public FieldBoundaries(IntStream columns, int width) {
    this.columns = columns.distinct().sorted().toArray();
    this.width = width;
    this.all = SEARCH_COST * (this.columns.length - 2) >= width ? new FieldStarts() : null;
    this.inFirstHalf =
        (int) Arrays.stream(this.columns).filter(column -> 2 * column <= width).count();
    this.positions = new int[this.columns.length];
  }

  /** Where {@link #find} puts the position of {@code column}. */
  public int indexOf(int column) {
    return all != null ? column : Arrays.binarySearch(columns, column);
  }

  /**
   * The positions in {@code row}'s array, at the indexes that {@link #indexOf} gives. They are
   * valid until the next call.
   */
  public int[] find(Row row) {
    return all != null ? all.find(row.bytes(), row.start(), row.end(), width) : search(row);
  }

  private int[] search(Row row) {
    for (int i = 0, at = row.start(), column = 0; i < inFirstHalf; column = columns[i++]) {
      at = Fields.skip(row.bytes(), at, columns[i] - column);
      positions[i] = at;
    }
    for (int i = columns.length - 1, at = row.end(), column = width;
        i >= inFirstHalf;
        column = columns[i--]) {
      at = Fields.skipBack(row.bytes(), at, column - columns[i]);
      positions[i] = at;
    }
    return positions;
  }
}
