package tagjoin.formats.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Objects;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Range;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.column.ColumnValues;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.formats.parquet.page.PhysicalLayout;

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
  private final @Nullable PhysicalLayout layout;
  private final Bytes plain = new Bytes();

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
    this.layout = PhysicalLayout.of(column.descriptor().getPrimitiveType(), column.type());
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
  public void read(ColumnValues into, int count) throws IOException {
    ColumnType type = column.type();
    if (type.kind() == Kind.BOOLEAN) {
      long[] lows = into.newNumbers(count).lows();
      for (int i = 0; i < count; i++) {
        lows[i] = reader.readBoolean() ? 1 : 0;
      }
    } else if (layout != null || PhysicalLayout.isShortDecimal(type)) {
      // In the encoding PLAIN, one class knows what the bytes of each type mean.
      plain.clear();
      for (int i = 0; i < count; i++) {
        addAsPlain();
      }
      Objects.requireNonNullElse(layout, PhysicalLayout.WIDEST)
          .read(plain.array(), 0, count, into.newNumbers(count));
    } else {
      ColumnCells cells = into.newCells(count);
      text.clear();
      for (int i = 0; i < count; i++) {
        add(textOf(reader.readBytes().getBytesUnsafe()), cells, i);
      }
      cells.pointInto(text.array());
      cells.checkStrings(count);
    }
  }

  private void addAsPlain() throws IOException {
    switch (column.descriptor().getPrimitiveType().getPrimitiveTypeName()) {
      case INT32 -> plain.addInt(reader.readInteger());
      case INT64 -> plain.addLong(reader.readLong());
      case FLOAT -> plain.addInt(Float.floatToIntBits(reader.readFloat()));
      case DOUBLE -> plain.addLong(Double.doubleToLongBits(reader.readDouble()));
      case BOOLEAN, INT96, BINARY, FIXED_LEN_BYTE_ARRAY ->
          addBytes(reader.readBytes().getBytesUnsafe());
    }
  }

  /** A decimal that has no layout, since its length varies or is too great, gets the widest. */
  private void addBytes(byte[] stored) throws IOException {
    if (layout != null) {
      if (stored.length != layout.bytes()) {
        throw new IOException("a value has the wrong length");
      }
      plain.add(stored);
      return;
    }
    BigInteger unscaled = new BigInteger(stored);
    if (unscaled.bitLength() >= 2 * Long.SIZE) {
      throw new IOException("a decimal has more digits than its type");
    }
    PhysicalLayout.WIDEST.add(
        unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue(), plain);
  }

  /** The text of a string, of bytes, or of a decimal with over 38 digits. */
  private byte[] textOf(byte[] stored) {
    ColumnType type = column.type();
    if (type.kind() == Kind.DECIMAL) {
      return new BigDecimal(new BigInteger(stored), type.scale()).toPlainString().getBytes(UTF_8);
    }
    return type.isText() ? stored : HexFormat.of().formatHex(stored).getBytes(UTF_8);
  }

  private void add(byte[] value, ColumnCells into, int cell) {
    // Room for ColumnCells.checkStrings.
    text.add(0);
    into.all()[cell] = Range.of(text.length(), value.length);
    text.add(value);
  }
}
