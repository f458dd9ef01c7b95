package tagjoin.formats.parquet.read;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;
import tagjoin.formats.parquet.page.ColumnCells;
import tagjoin.formats.parquet.page.HybridReader;

/**
 * Decodes a dictionary-encoded page. The dictionary was converted to cells once, for all the pages
 * of its column chunk.
 */
final class DictionaryIds implements PageValues {
  private final ColumnCells dictionary;
  private final HybridReader reader;
  private final int[] ids;

  /** {@code ids} is room for as many as are read at once. */
  DictionaryIds(ColumnCells dictionary, Bytes page, int start, int[] ids) throws IOException {
    this.dictionary = dictionary;
    // A page of nulls need not have even the first byte, which is the width.
    this.reader =
        new HybridReader(
            page.array(),
            start + 1,
            page.length(),
            start < page.length() ? page.array()[start] : 0);
    this.ids = ids;
  }

  @Override
  public void read(ColumnCells into, int count) throws IOException {
    reader.read(ids, count);
    long[] entries = dictionary.all();
    long[] cells = into.all();
    for (int i = 0; i < count; i++) {
      if (ids[i] < 0 || ids[i] >= entries.length) {
        throw new IOException("a value is not in its dictionary");
      }
      cells[i] = entries[ids[i]];
    }
    into.pointInto(dictionary);
  }
}
