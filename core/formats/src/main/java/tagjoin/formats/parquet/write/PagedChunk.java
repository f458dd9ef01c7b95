package tagjoin.formats.parquet.write;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Range;
import tagjoin.data.bytes.Swar;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.column.ColumnValues;
import tagjoin.data.column.ColumnVector;
import tagjoin.formats.parquet.page.HybridReader;
import tagjoin.formats.parquet.page.HybridWriter;

/**
 * Writes a column chunk as version 1 data pages, which every engine reads. Pages are
 * dictionary-encoded at first. They fall back to PLAIN once the dictionary is full, or if at least
 * three quarters of the first page's values were distinct. In that case the column's later chunks
 * are PLAIN from the start.
 */
final class PagedChunk implements ChunkWriter {
  @SuppressWarnings("deprecation") // It is the first version's name for it.
  private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

  private final PrimitiveType field;
  private final ValueEncoder encoder;
  private final Dictionary dictionary;
  private final ParquetProperties settings;
  private final PageWriter pages;

  private int entryCount;
  private boolean suitsADictionary;
  private boolean usesDictionary;

  private final BitSet nulls = new BitSet();
  private Bytes values = new Bytes();
  private int[] ids = new int[0];
  private int[] picked = new int[0];
  private int rows;
  private int present;
  private boolean isFirstPage = true;

  PagedChunk(
      ColumnDescriptor column,
      ValueEncoder encoder,
      ParquetProperties settings,
      PageWriter pages,
      boolean suitsADictionary) {
    this.suitsADictionary = suitsADictionary;
    this.field = column.getPrimitiveType();
    this.encoder = encoder;
    this.dictionary = new Dictionary(encoder::respell);
    this.settings = settings;
    this.pages = pages;
    this.usesDictionary =
        suitsADictionary
            && settings.isDictionaryEnabled(column)
            && field.getPrimitiveTypeName() != PrimitiveType.PrimitiveTypeName.BOOLEAN;
  }

  @Override
  public void add(ColumnCells cells, int count, boolean hasNulls) throws IOException {
    // A batch is small unless it is one long row, so its first cell tells whether it fits.
    closeDictionaryUnlessItHolds(Range.length(cells.all()[0]));
    int kept = hasNulls ? takeOutNulls(cells.all(), count) : count;
    if (usesDictionary) {
      dictionary.addIds(cells, kept, roomForIds(kept), present);
    } else {
      encoder.addPlain(cells, kept, values);
    }
    endBatch(count, kept);
  }

  /** Ids become ids, and numbers become PLAIN, with no cell between. All else goes by its cells. */
  @Override
  public void add(ColumnVector vector, int[] positions, int count, ColumnCells cells)
      throws IOException {
    ColumnValues source = vector.values();
    if (usesDictionary && vector.isDictionary()) {
      closeDictionaryUnlessItHolds(source.longest());
    }
    if (usesDictionary && vector.isDictionary()) {
      int kept = pickPresent(vector, positions, count);
      dictionary.addIds(source, picked, kept, roomForIds(kept), present);
      endBatch(count, kept);
    } else if (!usesDictionary && source.areNumbers() && encoder instanceof NumberEncoder numbers) {
      int kept = pickPresent(vector, positions, count);
      numbers.addPlain(source.numbers(), picked, kept, values);
      endBatch(count, kept);
    } else {
      ChunkWriter.super.add(vector, positions, count, cells);
    }
  }

  /** Puts the index of each row's value in {@link #picked}, unless it is null, and counts them. */
  private int pickPresent(ColumnVector vector, int[] positions, int count) {
    picked = picked.length < count ? new int[count] : picked;
    int[] indexes = vector.indexes();
    int ofNull = vector.values().size();
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int index = indexes[positions[i]];
      if (index == ofNull) {
        nulls.set(rows + i);
      } else {
        picked[kept++] = index;
      }
    }
    return kept;
  }

  private int[] roomForIds(int more) {
    ids = present + more <= ids.length ? ids : Arrays.copyOf(ids, 2 * (present + more));
    return ids;
  }

  private void endBatch(int count, int kept) throws IOException {
    rows += count;
    present += kept;
    if (rows >= settings.getPageRowCountLimit() || pageBytes() >= settings.getPageSizeThreshold()) {
      endPage();
    }
  }

  private void closeDictionaryUnlessItHolds(int moreBytes) throws IOException {
    long most = settings.getDictionaryPageSizeThreshold();
    // The hash table of short cells takes far more memory than they do.
    if (usesDictionary
        && ((long) dictionary.bytesOfCells() + moreBytes > most || dictionary.bytes() > 2 * most)) {
      endPage();
      closeDictionary();
    }
  }

  private int takeOutNulls(long[] cells, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (Range.length(cells[i]) == 0) {
        nulls.set(rows + i);
      } else {
        cells[kept++] = cells[i];
      }
    }
    return kept;
  }

  private long pageBytes() {
    return usesDictionary ? (long) present * Integer.BYTES : values.length();
  }

  private void endPage() throws IOException {
    if (rows == 0) {
      return;
    }
    Statistics<?> statistics = Statistics.createStats(field);
    statistics.incrementNumNulls(rows - present);
    if (usesDictionary) {
      ColumnCells distinct = dictionary.distinctCells(ids, present);
      encoder.addToBounds(distinct, distinct.all().length);
    }
    if (present > 0) {
      statistics = encoder.endPage(statistics);
    }
    boolean hasIds = usesDictionary && dictionary.size() > 0;
    if (hasIds) {
      entryCount = dictionary.size();
      int width = Math.max(1, BytesUtils.getWidthFromMaxInt(entryCount - 1));
      values.add(width);
      HybridWriter.write(ids, present, width, values);
    }
    pages.writePage(
        BytesInput.concat(input(levels()), input(values)),
        rows,
        rows,
        statistics,
        Encoding.RLE,
        Encoding.RLE,
        hasIds ? DICTIONARY : Encoding.PLAIN);
    if (usesDictionary && isFirstPage && 4L * entryCount >= 3L * present) {
      // A few values, or none, say little of the next row group's.
      suitsADictionary = present < PartWriter.BATCH_ROWS;
      closeDictionary();
    }
    isFirstPage = false;
    nulls.clear();
    // One long value must not leave every column of a wide table with an array for it.
    values = values.length() > 2L * settings.getPageSizeThreshold() ? new Bytes() : values;
    values.clear();
    rows = 0;
    present = 0;
  }

  /**
   * The page's definition levels, which say which rows have a value, preceded by their length in
   * bytes.
   */
  private Bytes levels() {
    Bytes levels = new Bytes();
    levels.addInt(0);
    if (nulls.isEmpty()) {
      HybridWriter.repeat(HybridReader.PRESENT, rows, 1, levels);
    } else {
      int[] each = new int[rows];
      Arrays.setAll(each, row -> nulls.get(row) ? 0 : HybridReader.PRESENT);
      HybridWriter.write(each, rows, 1, levels);
    }
    Swar.putInt(levels.array(), 0, levels.length() - Integer.BYTES);
    return levels;
  }

  private Bytes inPlain(ColumnCells cells) {
    Bytes plain = new Bytes();
    long[] all = cells.all();
    // The encoder keeps room for its largest batch.
    for (int from = 0; from < all.length; from += PartWriter.BATCH_ROWS) {
      ColumnCells batch =
          new ColumnCells(
              Arrays.copyOfRange(all, from, Math.min(all.length, from + PartWriter.BATCH_ROWS)));
      batch.pointInto(cells.bytes());
      encoder.addPlain(batch, batch.all().length, plain);
    }
    return plain;
  }

  private void closeDictionary() {
    usesDictionary = false;
    dictionary.close();
    ids = new int[0];
  }

  private static BytesInput input(Bytes bytes) {
    return BytesInput.from(bytes.array(), 0, bytes.length());
  }

  @Override
  public boolean suitsADictionary() {
    return suitsADictionary;
  }

  @Override
  public long bytes() {
    return pages.getMemSize() + pageBytes() + dictionary.bytes();
  }

  @Override
  public void finish() throws IOException {
    endPage();
    if (entryCount > 0) {
      pages.writeDictionaryPage(
          new DictionaryPage(input(inPlain(dictionary.cells())), entryCount, DICTIONARY));
    }
  }
}
