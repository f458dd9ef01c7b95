package tagjoin.formats.parquet.read;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.column.ColumnValues;
import tagjoin.formats.parquet.page.HybridReader;
import tagjoin.formats.parquet.page.PhysicalLayout;

/** Decodes a PLAIN page of values of a fixed width. */
final class PlainValues implements PageValues {
  private final PhysicalLayout layout;
  private final Bytes page;
  private int next;

  PlainValues(PhysicalLayout layout, Bytes page, int start) {
    this.layout = layout;
    this.page = page;
    this.next = start;
  }

  @Override
  public void read(ColumnValues into, int count) throws IOException {
    if ((long) count * layout.bytes() > page.length() - next) {
      throw HybridReader.cutShort();
    }
    layout.read(page.array(), next, count, into.newNumbers(count));
    next += count * layout.bytes();
  }
}
