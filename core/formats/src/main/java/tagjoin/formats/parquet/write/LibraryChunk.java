package tagjoin.formats.parquet.write;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.PageWriteStore;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import tagjoin.data.bytes.Range;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.row.Fields;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.formats.parquet.page.HybridReader;

/** Writes bytes and decimals of over 38 digits with parquet-java, one value at a time. */
final class LibraryChunk implements ChunkWriter {
  private final Column column;
  private final PrimitiveType field;
  private final TypedCells typed;
  private final ColumnWriteStore store;
  private final ColumnWriter writer;

  LibraryChunk(
      Column column,
      ColumnDescriptor descriptor,
      ParquetProperties settings,
      PageWriteStore pages) {
    this.column = column;
    this.field = descriptor.getPrimitiveType();
    this.typed = new TypedCells(column);
    this.store = settings.newColumnWriteStore(new MessageType(column.name(), field), pages);
    this.writer = store.getColumnWriter(descriptor);
  }

  @Override
  public void add(ColumnCells cells, int count, boolean hasNulls) {
    for (int i = 0; i < count; i++) {
      int start = Range.start(cells.all()[i]);
      int end = start + Range.length(cells.all()[i]);
      if (start == end) {
        writer.writeNull(0, 0);
      } else {
        byte[] bytes =
            column.type().kind() == Kind.BINARY
                ? HexFormat.of().parseHex(requireNonNull(Fields.value(cells.bytes(), start, end)))
                : bytesOf(new BigDecimal(typed.read(cells, i).toString()));
        writer.write(Binary.fromConstantByteArray(bytes), 0, HybridReader.PRESENT);
      }
      store.endRecord();
    }
  }

  private byte[] bytesOf(BigDecimal decimal) {
    byte[] shortest = decimal.unscaledValue().toByteArray();
    byte[] padded = new byte[field.getTypeLength()];
    Arrays.fill(padded, (byte) (decimal.signum() < 0 ? -1 : 0));
    System.arraycopy(shortest, 0, padded, padded.length - shortest.length, shortest.length);
    return padded;
  }

  @Override
  public long bytes() {
    return store.getBufferedSize();
  }

  @Override
  public void finish() {
    store.flush();
  }
}
