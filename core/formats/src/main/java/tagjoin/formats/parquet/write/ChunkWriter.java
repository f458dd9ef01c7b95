package tagjoin.formats.parquet.write;

import java.io.IOException;
import tagjoin.data.bytes.Range;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.column.ColumnVector;

/** Encodes one column of a row group. */
interface ChunkWriter {
  /** Takes the first {@code count} cells, and may change them. One with no length is null. */
  void add(ColumnCells cells, int count, boolean hasNulls) throws IOException;

  /** Takes the values that some rows have in a vector. {@code cells} is room for as many. */
  default void add(ColumnVector vector, int[] rows, int count, ColumnCells cells)
      throws IOException {
    ColumnCells source = vector.values().cells();
    long[] from = source.all();
    long[] to = cells.all();
    int[] indexes = vector.indexes();
    int negativeIfNull = 0;
    for (int i = 0; i < count; i++) {
      to[i] = from[indexes[rows[i]]];
      negativeIfNull |= Range.length(to[i]) - 1;
    }
    cells.pointInto(source.bytes());
    add(cells, count, negativeIfNull < 0);
  }

  /** The bytes that it holds in memory, finished pages included. */
  long bytes();

  /** Whether a dictionary was worth having, or may be. The next row group then tries one. */
  default boolean suitsADictionary() {
    return true;
  }

  /** Hands its last page and its dictionary to the row group. */
  void finish() throws IOException;
}
