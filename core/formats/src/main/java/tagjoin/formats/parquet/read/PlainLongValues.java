package tagjoin.formats.parquet.read;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.type.LongCodec;
import tagjoin.formats.parquet.page.ColumnCells;
import tagjoin.formats.parquet.page.HybridReader;
import tagjoin.formats.parquet.page.PlainLongs;

/** Decodes a PLAIN page of long-encoded values to text, with {@link LongCodec}. */
final class PlainLongValues implements PageValues {
  private final LongCodec codec;
  private final PlainLongs layout;
  private final long infinity;
  private final Bytes page;
  private final Bytes text;
  private int next;

  /** The cells point into {@code text}. */
  PlainLongValues(
      LongCodec codec, PlainLongs layout, long infinity, Bytes page, int start, Bytes text) {
    this.infinity = infinity;
    this.codec = codec;
    this.layout = layout;
    this.page = page;
    this.next = start;
    this.text = text;
  }

  @Override
  public void read(ColumnCells into, int count) throws IOException {
    if ((long) count * layout.bytes() > page.length() - next) {
      throw HybridReader.cutShort();
    }
    byte[] bytes = page.array();
    long[] cells = into.all();
    text.clear();
    for (int i = 0; i < count; i++) {
      int start = text.length();
      long value = layout.read(bytes, next + i * layout.bytes());
      if (infinity != 0 && Math.abs(value) == infinity) {
        into.setInfinite(i, value > 0);
      } else {
        codec.write(value, text);
        cells[i] = ColumnCells.of(start, text.length() - start);
      }
    }
    next += count * layout.bytes();
    into.pointInto(text.array());
  }
}
