package tagjoin.formats.parquet.write;

import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.PageWriteStore;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import tagjoin.data.type.Column;
import tagjoin.formats.parquet.page.ColumnCells;
import tagjoin.formats.parquet.schema.ParquetValues;

/**
 * Writes a column chunk of any type with parquet-java, one value at a time. It is the fallback for
 * types that {@link PagedChunk} has no encoder for.
 */
final class LibraryChunk implements ChunkWriter {
  private final Column column;
  private final PrimitiveType field;
  private final ColumnWriteStore store;
  private final ColumnWriter writer;

  LibraryChunk(
      Column column,
      ColumnDescriptor descriptor,
      ParquetProperties settings,
      PageWriteStore pages) {
    this.column = column;
    this.field = descriptor.getPrimitiveType();
    this.store =
        settings.newColumnWriteStore(
            new MessageType(column.name(), field),
            own -> NanUnbounded.around(pages.getPageWriter(own)));
    this.writer = store.getColumnWriter(descriptor);
  }

  @Override
  public void add(ColumnCells cells, int count) {
    for (int i = 0; i < count; i++) {
      int start = ColumnCells.start(cells.all()[i]);
      int end = start + ColumnCells.length(cells.all()[i]);
      if (start == end) {
        writer.writeNull(0, 0);
      } else {
        ParquetValues.write(ParquetValues.parse(column, cells.bytes(), start, end), field, writer);
      }
      store.endRecord();
    }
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
