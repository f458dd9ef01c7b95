package tagjoin.core.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.jspecify.annotations.Nullable;
import tagjoin.core.parquet.page.ColumnCells;
import tagjoin.core.parquet.schema.ParquetValues;
import tagjoin.core.row.Bytes;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.Values;

/** Any type in any encoding, as parquet-java reads it: value by value. */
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
    text.clear();
    for (int i = 0; i < count; i++) {
      byte[] value = next();
      // Room for ColumnCells.checkStrings.
      text.add(0);
      into.all()[i] = ColumnCells.of(text.length(), value.length);
      text.add(value);
    }
    into.pointInto(text.array());
    into.checkStrings(count);
  }

  private byte[] next() {
    ColumnType type = column.type();
    return type.isText()
        ? reader.readBytes().getBytesUnsafe()
        : Values.format(
                type,
                column
                    .times()
                    .asMeant(
                        type,
                        ParquetValues.read(reader, column.descriptor().getPrimitiveType(), type)))
            .getBytes(UTF_8);
  }
}
