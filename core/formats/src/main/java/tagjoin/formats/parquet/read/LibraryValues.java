package tagjoin.formats.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ValueCodec;
import tagjoin.formats.parquet.page.ColumnCells;
import tagjoin.formats.parquet.schema.ParquetValues;

/**
 * Decodes a page of any type and encoding with parquet-java, one value at a time. It is the
 * fallback for pages that have no faster decoder.
 */
final class LibraryValues implements PageValues {
  private static final int MOST_TEXT_BYTES = 16 << 20;

  private final StoredColumn column;
  private final ValuesReader reader;
  private final int mostAtOnce;
  private final Bytes text;

  /** The cells point into {@code text}. */
  LibraryValues(
      StoredColumn column,
      Encoding encoding,
      int values,
      ByteBufferInputStream page,
      @Nullable PageValues before,
      Bytes text)
      throws IOException {
    this.column = column;
    this.reader = encoding.getValuesReader(column.descriptor(), ValuesType.VALUES);
    // In this encoding each string may repeat all of the last, and so be as long as the page.
    this.mostAtOnce =
        encoding == Encoding.DELTA_BYTE_ARRAY
            ? 1 + MOST_TEXT_BYTES / Math.max(1, page.available())
            : Integer.MAX_VALUE;
    this.text = text;
    reader.initFromPage(values, page);
    if (reader instanceof RequiresPreviousReader next
        && before instanceof LibraryValues last
        && last.reader instanceof RequiresPreviousReader
        && CorruptDeltaByteArrays.requiresSequentialReads(column.createdBy(), encoding)) {
      next.setPreviousReader(last.reader);
    }
  }

  @Override
  public int mostAtOnce() {
    return mostAtOnce;
  }

  @Override
  public void read(ColumnCells into, int count) {
    ColumnType type = column.type();
    text.clear();
    for (int i = 0; i < count; i++) {
      if (type.isText()) {
        add(reader.readBytes().getBytesUnsafe(), into, i);
        continue;
      }
      Object stored = ParquetValues.read(reader, column.descriptor().getPrimitiveType(), type);
      if (column.infinity() != 0 && Math.abs((Long) stored) == column.infinity()) {
        into.setInfinite(i, (Long) stored > 0);
      } else {
        add(ValueCodec.format(type, column.times().asMeant(type, stored)).getBytes(UTF_8), into, i);
      }
    }
    into.pointInto(text.array());
    // The text of a date or timestamp needs no check, and the check would take an infinite one for
    // an empty string.
    if (column.infinity() == 0) {
      into.checkStrings(count);
    }
  }

  private void add(byte[] value, ColumnCells into, int cell) {
    // Room for ColumnCells.checkStrings.
    text.add(0);
    into.all()[cell] = ColumnCells.of(text.length(), value.length);
    text.add(value);
  }
}
