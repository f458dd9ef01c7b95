package tagjoin.formats.parquet.read;

import java.io.IOException;
import tagjoin.data.row.Bytes;
import tagjoin.data.row.Swar;
import tagjoin.data.row.Utf8;
import tagjoin.formats.parquet.page.ColumnCells;
import tagjoin.formats.parquet.page.HybridReader;

/** Strings in the encoding PLAIN, each after its length. The cells point into the page. */
final class PlainTexts implements PageValues {
  private final Bytes page;
  private int next;

  PlainTexts(Bytes page, int start) {
    this.page = page;
    this.next = start;
  }

  @Override
  public void read(ColumnCells into, int count) throws IOException {
    byte[] bytes = page.array();
    long[] cells = into.all();
    int at = next;
    boolean anyEmpty = false;
    for (int i = 0; i < count; i++) {
      int length = Swar.intAt(bytes, at);
      at += Integer.BYTES;
      if (length < 0 || length > page.length() - at) {
        throw HybridReader.cutShort();
      }
      cells[i] = ColumnCells.of(at, length);
      anyEmpty |= length == 0;
      at += length;
    }
    into.pointInto(bytes);
    // Lengths below 128 pass for ASCII, so one look mostly does for all the strings.
    if (anyEmpty || !Utf8.isAscii(bytes, next, at)) {
      into.checkStrings(count);
    }
    next = at;
  }
}
