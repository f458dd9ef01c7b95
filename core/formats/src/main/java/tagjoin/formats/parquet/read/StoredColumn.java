package tagjoin.formats.parquet.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.column.ColumnValues;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.ValueCodec;
import tagjoin.formats.parquet.page.PhysicalLayout;
import tagjoin.formats.parquet.schema.WriterTimes;

/**
 * A flat column of a file, which chooses the decoder for each of its pages.
 *
 * @param type what it is read as
 * @param binary whether typed values become binary cells, and not text
 * @param createdBy the program that wrote the file
 * @param infinity see {@link WriterTimes#infinityOf}
 */
record StoredColumn(
    ColumnDescriptor descriptor,
    ColumnType type,
    ValueCodec codec,
    boolean binary,
    WriterTimes times,
    @Nullable String createdBy,
    long infinity) {
  /** Room for so many of its values. */
  ColumnValues newValues(int capacity) {
    return new ColumnValues(codec, binary, capacity);
  }

  /**
   * The decoder for a page that is not dictionary-encoded. The values lie in {@code page} from
   * {@code start}.
   *
   * @param before the decoder of the previous page
   * @param text room for the cells that cannot point into the page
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
    PhysicalLayout layout = PhysicalLayout.of(field, type);
    if (encoding == Encoding.PLAIN && layout != null) {
      return new PlainValues(layout, page, start);
    }
    ByteBuffer values = ByteBuffer.wrap(page.array(), start, page.length() - start).slice();
    return new LibraryValues(
        this, encoding, count, ByteBufferInputStream.wrap(values), before, text);
  }

  /**
   * Detects a nullable column that a damaged footer calls required. That is one bit, and it says
   * that pages do not start with definition levels. If it is wrong, the levels are read as values,
   * and real values are left over at the end. Leftover zeros are allowed, since some writers pad
   * their pages.
   */
  void checkNothingIsLeftOver(Encoding encoding, int count, Bytes page, int start)
      throws IOException {
    if (encoding != Encoding.PLAIN || descriptor.getMaxDefinitionLevel() > 0) {
      return;
    }
    for (long at = endOfPlain(count, page, start); at < page.length(); at++) {
      if (page.array()[(int) at] != 0) {
        throw new IOException("a page has more values than it says");
      }
    }
  }

  private long endOfPlain(long count, Bytes page, int start) {
    PrimitiveType field = descriptor.getPrimitiveType();
    return switch (field.getPrimitiveTypeName()) {
      case BOOLEAN -> start + (count + Byte.SIZE - 1) / Byte.SIZE;
      case INT32, FLOAT -> start + count * Integer.BYTES;
      case INT64, DOUBLE -> start + count * Long.BYTES;
      case INT96 -> start + count * (Long.BYTES + Integer.BYTES);
      case FIXED_LEN_BYTE_ARRAY -> start + count * field.getTypeLength();
      case BINARY -> {
        long end = start;
        for (int i = 0; i < count && end < page.length(); i++) {
          end += Integer.BYTES + Integer.toUnsignedLong(Swar.intAt(page.array(), (int) end));
        }
        yield end;
      }
    };
  }
}
