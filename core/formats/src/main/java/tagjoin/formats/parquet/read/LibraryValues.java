package tagjoin.formats.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.formats.parquet.page.ColumnCells;
import tagjoin.formats.parquet.page.FixedWidth;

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
  private final ValueCells cells;
  private final @Nullable FixedWidth layout;
  private final Bytes stored = new Bytes();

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
    this.layout = FixedWidth.of(column.descriptor().getPrimitiveType(), column.type());
    this.cells = new ValueCells(column, text);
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
    boolean isBytes = type.isText() || type.kind() == Kind.BINARY;
    cells.start();
    for (int i = 0; i < count; i++) {
      if (isBytes) {
        byte[] bytes = reader.readBytes().getBytesUnsafe();
        add(type.isText() ? bytes : HexFormat.of().formatHex(bytes).getBytes(UTF_8), into, i);
      } else {
        readValue(into, i);
      }
    }
    cells.finish(into);
    if (isBytes) {
      into.checkStrings(count);
    }
  }

  /** Puts the value in the encoding PLAIN, so that one class knows what its bytes mean. */
  private void readValue(ColumnCells into, int cell) {
    PrimitiveType field = column.descriptor().getPrimitiveType();
    stored.clear();
    switch (field.getPrimitiveTypeName()) {
      case BOOLEAN -> {
        cells.value().set(reader.readBoolean() ? 1 : 0);
        cells.add(into, cell);
        return;
      }
      case INT32 -> stored.addInt(reader.readInteger());
      case INT64 -> stored.addLong(reader.readLong());
      case FLOAT -> stored.addInt(Float.floatToIntBits(reader.readFloat()));
      case DOUBLE -> stored.addLong(Double.doubleToLongBits(reader.readDouble()));
      case INT96, BINARY, FIXED_LEN_BYTE_ARRAY -> stored.add(reader.readBytes().getBytesUnsafe());
    }
    FixedWidth own = layout != null ? layout : FixedWidth.ofDecimal(column.type(), stored.length());
    if (own == null) {
      addLongDecimal(into, cell);
    } else {
      own.read(stored.array(), 0, cells.value());
      cells.add(into, cell);
    }
  }

  /**
   * Takes a decimal of over 16 bytes. Most are padded, or else belong to a type of over 38 digits.
   */
  private void addLongDecimal(ColumnCells into, int cell) {
    BigInteger unscaled = new BigInteger(stored.array(), 0, stored.length());
    stored.replace(new BigDecimal(unscaled, column.type().scale()).toPlainString());
    if (column.codec().parse(stored.array(), 0, stored.length())) {
      cells.add(into, cell);
    } else {
      add(Arrays.copyOf(stored.array(), stored.length()), into, cell);
    }
  }

  private void add(byte[] value, ColumnCells into, int cell) {
    // Room for ColumnCells.checkStrings.
    text.add(0);
    into.all()[cell] = ColumnCells.of(text.length(), value.length);
    text.add(value);
  }
}
