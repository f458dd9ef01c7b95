package tagjoin.formats.parquet.read;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Range;
import tagjoin.data.bytes.Swar;
import tagjoin.data.bytes.Utf8;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.column.ColumnValues;
import tagjoin.formats.parquet.page.HybridReader;

/**
 * Decodes a PLAIN page of strings, each of which follows its length. The cells point into the page,
 * so nothing is copied.
 */
final class PlainTexts implements PageValues {
  private final Bytes page;
  private int next;

  PlainTexts(Bytes page, int start) {
    this.page = page;
    this.next = start;
  }

  @Override
  public void read(ColumnValues values, int count) throws IOException {
    ColumnCells into = values.newCells(count);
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
      cells[i] = Range.of(at, length);
      anyEmpty |= length == 0;
      at += length;
    }
    into.pointInto(bytes);
    // The bytes of a length below 128 are ASCII too, so one scan of the whole range usually clears
    // all the strings.
    if (anyEmpty || !Utf8.isAscii(bytes, next, at)) {
      into.checkStrings(count);
    }
    next = at;
  }
}
