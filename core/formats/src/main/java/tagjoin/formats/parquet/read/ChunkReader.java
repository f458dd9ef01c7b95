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
import tagjoin.data.column.ColumnValues;
import tagjoin.data.column.ColumnVector;
import tagjoin.formats.parquet.page.HybridReader;

/** Reads one column chunk of a row group, a {@link ColumnVector} at a time. */
final class ChunkReader {
  private final StoredColumn column;
  private final StoredTimes times;
  private final ColumnValues ofBatch;

  /** The definition level of a value. A lower one means that it, or a struct around it, is null. */
  private final int valueLevel;

  private final int[] levels;
  private final int[] indexes;
  private final int[] inOrder;
  private final Bytes page = new Bytes();
  private final Bytes text = new Bytes();
  private @Nullable PageReader pages;
  private @Nullable ColumnValues dictionary;
  private @Nullable HybridReader levelReader;

  /** Reads the current page if that is dictionary-encoded, and is null otherwise. */
  private @Nullable HybridReader idReader;

  private @Nullable PageValues values;
  private int leftInPage;

  /** {@code inOrder} counts from 0, and is as long as the largest batch. */
  ChunkReader(StoredColumn column, int[] inOrder) {
    this.column = column;
    this.valueLevel = column.descriptor().getMaxDefinitionLevel();
    this.times = new StoredTimes(column);
    this.ofBatch = column.newValues(inOrder.length);
    this.levels = new int[inOrder.length];
    this.indexes = new int[inOrder.length];
    this.inOrder = inOrder;
  }

  /** Lets go of the last row group. */
  void release() {
    pages = null;
    dictionary = null;
    idReader = null;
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
      dictionary = column.newValues(size);
      column.values(Encoding.PLAIN, size, plain, 0, null, new Bytes()).read(dictionary, size);
      times.correct(dictionary);
    }
  }

  /** How many rows the next {@link #read} can give, which is at least one. */
  int available() throws IOException {
    while (leftInPage == 0) {
      nextPage();
    }
    return values == null ? leftInPage : Math.min(leftInPage, values.mostAtOnce());
  }

  /** The next {@code count} rows, which are valid until the next call of any method. */
  ColumnVector read(int count) throws IOException {
    leftInPage -= count;
    int present = readLevels(count);
    if (idReader != null) {
      ColumnValues entries = requireNonNull(dictionary);
      idReader.read(indexes, present, entries.size());
      return new ColumnVector(entries, amongNulls(indexes, present, count, entries.size()), true);
    }
    requireNonNull(values).read(ofBatch, present);
    times.correct(ofBatch);
    return new ColumnVector(ofBatch, amongNulls(inOrder, present, count, present), false);
  }

  /** Returns how many of the rows are not null. */
  private int readLevels(int count) throws IOException {
    if (levelReader == null || levelReader.skipRepeats(valueLevel, count)) {
      return count;
    }
    levelReader.read(levels, count, valueLevel + 1);
    int present = 0;
    for (int i = 0; i < count; i++) {
      present += levels[i] == valueLevel ? 1 : 0;
    }
    return present;
  }

  /** Spreads the indexes of the values over the rows that are not null. */
  private int[] amongNulls(int[] ofValues, int present, int count, int ofNull) {
    if (present == count) {
      return ofValues;
    }
    for (int row = count - 1, left = present; row >= 0; row--) {
      indexes[row] = levels[row] == valueLevel ? ofValues[--left] : ofNull;
    }
    return indexes;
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
    PageLayout layout = PageLayout.of(stored, valueLevel, bytes);
    levelReader = layout.levels();
    int start = layout.valuesStart();
    column.checkNothingIsLeftOver(layout.encoding(), leftInPage, bytes, start);
    if (!layout.encoding().usesDictionary()) {
      idReader = null;
      values = column.values(layout.encoding(), leftInPage, bytes, start, values, text);
    } else if (dictionary != null) {
      // A page of nulls need not have even the first byte, which is the width.
      int width = start < bytes.length() ? bytes.array()[start] : 0;
      idReader = new HybridReader(bytes.array(), start + 1, bytes.length(), width);
      values = null;
    } else {
      throw new IOException("a column lacks its dictionary");
    }
  }
}
