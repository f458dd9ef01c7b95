package tagjoin.formats.parquet.write;

import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.type.Column;
import tagjoin.data.type.FastValueParser;
import tagjoin.data.type.LongCodec;
import tagjoin.formats.parquet.page.ColumnCells;
import tagjoin.formats.parquet.page.PlainLongs;
import tagjoin.formats.parquet.schema.ParquetValues;

/** Encodes a column of long-encoded values, which {@link LongCodec} parses from their text. */
final class LongEncoder implements ValueEncoder {
  private final Column column;
  private final LongCodec codec;
  private final PlainLongs layout;
  private final LongIds dictionary;
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;

  LongEncoder(Column column, LongCodec codec, PlainLongs layout) {
    this.column = column;
    this.codec = codec;
    this.layout = layout;
    this.dictionary = new LongIds(layout);
  }

  @Override
  public void addIds(ColumnCells cells, int count, int[] ids, int at) {
    long[] values = parse(cells, count);
    for (int i = 0; i < count; i++) {
      ids[at + i] = dictionary.idOf(values[i]);
    }
  }

  @Override
  public void addPlain(ColumnCells cells, int count, Bytes page) {
    long[] values = parse(cells, count);
    for (int i = 0; i < count; i++) {
      layout.add(values[i], page);
    }
  }

  /** Parses the cells in place: each value overwrites its cell in the array that is returned. */
  private long[] parse(ColumnCells cells, int count) {
    long[] all = cells.all();
    byte[] bytes = cells.bytes();
    for (int i = 0; i < count; i++) {
      int start = ColumnCells.start(all[i]);
      int end = start + ColumnCells.length(all[i]);
      long plain = codec.read(bytes, start, end);
      long value =
          plain != FastValueParser.NONE
              ? plain
              : ParquetValues.toLong(ParquetValues.parse(column, bytes, start, end));
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
      all[i] = value;
    }
    return all;
  }

  @Override
  public Dictionary dictionary() {
    return dictionary;
  }

  @Override
  public void endPage(Statistics<?> bounds) {
    for (long bound : new long[] {least, greatest}) {
      if (layout.bigEndian()) {
        Bytes stored = new Bytes();
        layout.add(bound, stored);
        bounds.updateStats(
            Binary.fromConstantByteArray(Arrays.copyOf(stored.array(), stored.length())));
      } else if (layout.bytes() == Integer.BYTES) {
        bounds.updateStats((int) bound);
      } else {
        bounds.updateStats(bound);
      }
    }
    least = Long.MAX_VALUE;
    greatest = Long.MIN_VALUE;
  }
}
