package tagjoin.core.parquet.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import tagjoin.core.parquet.page.PlainLongs;
import tagjoin.core.parquet.schema.WriterTimes;
import tagjoin.core.row.Bytes;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.Units;

/**
 * A flat column of a file, which chooses the decoder for each of its pages.
 *
 * @param type what it is read as
 * @param createdBy the program that wrote the file
 */
record StoredColumn(
    ColumnDescriptor descriptor, ColumnType type, WriterTimes times, @Nullable String createdBy) {
  /**
   * For any encoding but a dictionary's. The values lie in {@code page} from {@code start}.
   *
   * @param before the last page's
   * @param text room for values that the page does not hold as text
   */
  PageValues values(
      Encoding encoding, int count, Bytes page, int start, @Nullable PageValues before, Bytes text)
      throws IOException {
    PrimitiveType field = descriptor.getPrimitiveType();
    if (encoding == Encoding.PLAIN
        && type.isText()
        && field.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.BINARY) {
      return new PlainTexts(page, start);
    }
    Units units = encoding == Encoding.PLAIN && times.countsAsWeDo(type) ? Units.of(type) : null;
    PlainLongs layout = PlainLongs.of(field);
    return units != null && layout != null
        ? new PlainUnits(units, layout, page, start, text)
        : new LibraryValues(
            this,
            encoding,
            count,
            ByteBufferInputStream.wrap(
                ByteBuffer.wrap(page.array(), start, page.length() - start).slice()),
            before,
            text);
  }
}
