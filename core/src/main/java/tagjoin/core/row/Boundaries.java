package tagjoin.core.row;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Finds where some chosen columns of a row start, in one pass that stops at the last of them. */
public final class Boundaries {
  private final int[] columns;
  private final int width;
  private final int[] positions;

  /** {@code columns} may hold {@code width}, which stands for the row's end and costs nothing. */
  public Boundaries(IntStream columns, int width) {
    this.columns = columns.distinct().sorted().toArray();
    this.width = width;
    this.positions = new int[this.columns.length];
  }

  /** Where {@link #find} puts the position of {@code column}. */
  public int slotOf(int column) {
    return Arrays.binarySearch(columns, column);
  }

  /** The positions in {@code row}'s array, by slot. They are valid until the next call. */
  public int[] find(Row row) {
    int at = row.start();
    int column = 0;
    for (int slot = 0; slot < columns.length; slot++) {
      int wanted = columns[slot];
      at = wanted == width ? row.end() : Fields.skip(row.bytes(), at, wanted - column);
      positions[slot] = at;
      column = wanted;
    }
    return positions;
  }
}
