package tagjoin.formats.parquet.read;

import java.io.IOException;
import tagjoin.formats.parquet.page.ColumnCells;

/** Decodes the values of one page that are not null. */
interface PageValues {
  /** Sets the first {@code count} cells, which are valid until the next call. */
  void read(ColumnCells into, int count) throws IOException;

  /** How many may be read at once, if their text can be far larger than the page. */
  default int mostAtOnce() {
    return Integer.MAX_VALUE;
  }
}
