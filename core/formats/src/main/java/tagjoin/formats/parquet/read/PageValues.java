package tagjoin.formats.parquet.read;

import java.io.IOException;
import tagjoin.data.column.ColumnValues;

/** Decodes the values of a page that is not dictionary-encoded. Nulls are not among them. */
interface PageValues {
  /** Replaces the values with the next {@code count}, which are valid until the next call. */
  void read(ColumnValues into, int count) throws IOException;

  /** How many may be read at once, if their text can be far larger than the page. */
  default int mostAtOnce() {
    return Integer.MAX_VALUE;
  }
}
