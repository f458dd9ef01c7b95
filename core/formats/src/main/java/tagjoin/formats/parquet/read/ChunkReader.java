package tagjoin.formats.parquet.read;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.formats.parquet.page.ColumnCells;
import tagjoin.formats.parquet.page.HybridReader;

/**
 * Reads one column chunk of a row group a batch at a time, as {@link ColumnCells} with the nulls in
 * their places.
 */
final class ChunkReader {
  private final StoredColumn column;
  private final ColumnCells cells;
  private final int[] levels;
  private final int[] ids;
  private final Bytes page = new Bytes();
  private final Bytes text = new Bytes();

  private @Nullable PageReader pages;
  private @Nullable ColumnCells dictionary;
  private @Nullable HybridReader levelReader;
  private @Nullable PageValues values;
  private int leftInPage;
  private int next;
  private int count;

  ChunkReader(StoredColumn column, int batch) {
    this.column = column;
    this.cells = new ColumnCells(batch);
    this.levels = new int[batch];
    this.ids = new int[batch];
  }

  /** Lets go of the last row group. */
  void release() {
    pages = null;
    dictionary = null;
    values = null;
    page.release();
    text.release();
  }

  void start(PageReadStore group) throws IOException {
    pages = group.getPageReader(column.descriptor());
    leftInPage = 0;
    DictionaryPage entries = pages.readDictionaryPage();
    if (entries != null) {
      Bytes plain = PageLayout.append(entries.getBytes(), new Bytes());
      int size = entries.getDictionarySize();
      if (size < 0 || size > plain.length()) {
        throw HybridReader.cutShort();
      }
      dictionary = new ColumnCells(size);
      column.values(Encoding.PLAIN, size, plain, 0, null, new Bytes()).read(dictionary, size);
    }
  }

  ColumnCells cells() {
    return cells;
  }

  /** The index in {@link #cells} of the next row's cell. */
  int next() {
    return next;
  }

  void skip(int rows) {
    next += rows;
  }

  /**
   * The number of rows whose cells are ready. If none are, it first decodes between one and {@code
   * most}.
   */
  int available(int most) throws IOException {
    if (next == count) {
      while (leftInPage == 0) {
        nextPage();
      }
      next = 0;
      count = Math.min(Math.min(most, leftInPage), requireNonNull(values).mostAtOnce());
      leftInPage -= count;
      if (levelReader == null || levelReader.skipRepeats(ColumnCells.PRESENT, count)) {
        values.read(cells, count);
      } else {
        readAmongNulls(levelReader, values);
      }
    }
    return count - next;
  }

  private void readAmongNulls(HybridReader nulls, PageValues others) throws IOException {
    nulls.read(levels, count);
    int present = 0;
    for (int i = 0; i < count; i++) {
      present += levels[i] == ColumnCells.PRESENT ? 1 : 0;
    }
    others.read(cells, present);
    long[] all = cells.all();
    for (int i = count - 1; i >= present; i--) {
      all[i] = levels[i] == ColumnCells.PRESENT ? all[--present] : ColumnCells.NULL;
    }
  }

  private void nextPage() throws IOException {
    DataPage stored = requireNonNull(pages).readPage();
    if (stored == null || stored.getValueCount() < 0) {
      throw HybridReader.cutShort();
    }
    leftInPage = stored.getValueCount();
    // parquet-java's reader of the previous page may still point into that page's bytes, and may be
    // asked for its last value, so those bytes cannot be reused.
    Bytes bytes = values instanceof LibraryValues ? new Bytes() : page;
    bytes.release();
    PageLayout layout =
        PageLayout.of(stored, column.descriptor().getMaxDefinitionLevel() > 0, bytes);
    levelReader = layout.levels();
    column.checkNothingIsLeftOver(layout.encoding(), leftInPage, bytes, layout.valuesStart());
    if (!layout.encoding().usesDictionary()) {
      values =
          column.values(layout.encoding(), leftInPage, bytes, layout.valuesStart(), values, text);
    } else if (dictionary != null) {
      values = new DictionaryIds(dictionary, bytes, layout.valuesStart(), ids);
    } else {
      throw new IOException("a column lacks its dictionary");
    }
  }
}
