package tagjoin.formats.parquet.write;

import org.apache.parquet.column.statistics.Statistics;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Range;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.row.Fields;

/** Encodes strings. */
final class TextEncoder implements ValueEncoder {
  private TextBounds bounds = new TextBounds();

  @Override
  public void addPlain(ColumnCells cells, int count, Bytes page) {
    byte[] bytes = cells.bytes();
    long[] all = cells.all();
    for (int i = 0; i < count; i++) {
      int start = Range.start(all[i]);
      int length = lengthOf(bytes, all[i]);
      bounds.add(bytes, start, start + length);
      page.addInt(length);
      page.add(bytes, start, start + length);
    }
  }

  @Override
  public void addToBounds(ColumnCells cells, int count) {
    for (int i = 0; i < count; i++) {
      int start = Range.start(cells.all()[i]);
      bounds.add(cells.bytes(), start, start + lengthOf(cells.bytes(), cells.all()[i]));
    }
  }

  private static int lengthOf(byte[] bytes, long cell) {
    return bytes[Range.start(cell)] == Fields.EMPTY ? 0 : Range.length(cell);
  }

  @Override
  public Statistics<?> endPage(Statistics<?> statistics) {
    bounds.addTo(statistics);
    bounds = new TextBounds();
    return statistics;
  }
}
