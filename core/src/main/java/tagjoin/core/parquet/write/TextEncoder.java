package tagjoin.core.parquet.write;

import org.apache.parquet.column.statistics.Statistics;
import tagjoin.core.key.KeyTable;
import tagjoin.core.parquet.page.ColumnCells;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Row;

/** Encodes strings. */
final class TextEncoder implements ValueEncoder {
  // A string's numbers in the dictionary.
  private static final int ID = 0;
  private static final int LAST_PAGE = 1;

  private final Row value = new Row();
  private KeyTable dictionary = new KeyTable(2);
  private TextBounds bounds = new TextBounds();
  private int page = 1;

  @Override
  public void addIds(ColumnCells cells, int count, int[] ids, int at, Bytes entries) {
    for (int i = 0; i < count; i++) {
      int entry = dictionary.add(view(cells, i), value.hash());
      if (dictionary.get(entry, LAST_PAGE) != page) {
        firstInPage(entry, entries);
      }
      ids[at + i] = (int) dictionary.get(entry, ID);
    }
  }

  private void firstInPage(int entry, Bytes entries) {
    if (dictionary.get(entry, LAST_PAGE) == 0) {
      dictionary.set(entry, ID, dictionary.size() - 1);
      add(entries);
    }
    dictionary.set(entry, LAST_PAGE, page);
    bounds.add(value.bytes(), value.start(), value.end());
  }

  @Override
  public void addPlain(ColumnCells cells, int count, Bytes out) {
    for (int i = 0; i < count; i++) {
      view(cells, i);
      bounds.add(value.bytes(), value.start(), value.end());
      add(out);
    }
  }

  private Row view(ColumnCells cells, int index) {
    int start = ColumnCells.start(cells.all()[index]);
    int length = cells.bytes()[start] == Fields.EMPTY ? 0 : ColumnCells.length(cells.all()[index]);
    return value.view(cells.bytes(), start, start + length, 0);
  }

  private void add(Bytes out) {
    out.addInt(value.length());
    value.copyTo(out);
  }

  @Override
  public int dictionarySize() {
    return dictionary.size();
  }

  @Override
  public long dictionaryBytes() {
    return dictionary.bytesUsed();
  }

  @Override
  public void dropDictionary() {
    dictionary = new KeyTable(2);
  }

  @Override
  public void endPage(Statistics<?> statistics) {
    bounds.addTo(statistics);
    bounds = new TextBounds();
    page++;
  }
}
