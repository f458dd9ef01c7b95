package tagjoin.formats.parquet.write;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Range;
import tagjoin.data.column.ColumnCells;
import tagjoin.data.column.ColumnVector;
import tagjoin.data.column.ColumnWriter.PassThrough;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.formats.parquet.page.PhysicalLayout;

/**
 * A row group in memory. parquet-java compresses its pages, and adds their headers, checksums and
 * indexes.
 */
final class RowGroup {
  private static final byte[] NO_BYTES = {};

  private final ColumnChunkPageWriteStore pages;
  private final ColumnCells cells = new ColumnCells(PartWriter.BATCH_ROWS);
  private final List<ChunkWriter> chunks = new ArrayList<>();
  private final BitSet plain;
  private long rows;

  /** {@code plain} has the columns that get no dictionary. {@link #writeTo} adds to it. */
  RowGroup(
      List<Column> columns,
      BitSet plain,
      MessageType schema,
      ParquetProperties settings,
      CompressionCodecFactory.BytesInputCompressor compressor) {
    this.plain = plain;
    pages =
        ColumnChunkPageWriteStore.builder()
            .withCompressorProvider(column -> compressor)
            .withSchema(schema)
            .withAllocator(settings.getAllocator())
            .withColumnIndexTruncateLength(settings.getColumnIndexTruncateLength())
            .withPageWriteChecksumEnabled(true)
            .build();
    List<ColumnDescriptor> descriptors = schema.getColumns();
    for (int i = 0; i < columns.size(); i++) {
      chunks.add(writerOf(columns.get(i), descriptors.get(i), settings, !plain.get(i)));
    }
  }

  private ChunkWriter writerOf(
      Column column,
      ColumnDescriptor descriptor,
      ParquetProperties settings,
      boolean suitsADictionary) {
    ValueEncoder encoder = encoderOf(column, descriptor);
    return encoder == null
        ? new LibraryChunk(column, descriptor, settings, pages)
        : new PagedChunk(
            descriptor, encoder, settings, pages.getPageWriter(descriptor), suitsADictionary);
  }

  private static @Nullable ValueEncoder encoderOf(Column column, ColumnDescriptor descriptor) {
    if (column.type().isText()) {
      return new TextEncoder();
    }
    if (column.type().kind() == Kind.BOOLEAN) {
      return new BooleanEncoder(new TypedCells(column));
    }
    PhysicalLayout layout = PhysicalLayout.of(descriptor.getPrimitiveType(), column.type());
    return layout == null ? null : new PhysicalEncoder(new TypedCells(column), layout);
  }

  /**
   * Adds rows whose fields start at {@code starts} in {@code bytes}. Those of their columns that
   * pass through are at {@code positions} in their batch.
   */
  void add(byte[] bytes, int[] starts, int count, @Nullable PassThrough others, int[] positions)
      throws IOException {
    for (int column = 0; column < chunks.size(); column++) {
      ColumnVector vector = others == null ? null : others.vectorOf(column);
      if (vector != null) {
        chunks.get(column).add(vector, positions, count, cells);
      } else {
        cells.pointInto(bytes);
        chunks.get(column).add(cells, count, selectColumn(starts, column, count, cells.all()));
      }
    }
    // A long row's array must not stay in memory for the sake of these cells.
    cells.pointInto(NO_BYTES);
    rows += count;
  }

  /** Puts a column's cells in {@code cells}, and returns whether any is null. */
  private boolean selectColumn(int[] starts, int column, int count, long[] cells) {
    int width = chunks.size();
    int negativeIfNull = 0;
    for (int row = 0, field = column; row < count; row++, field += width) {
      int length = starts[field + 1] - starts[field] - 1;
      cells[row] = Range.of(starts[field], length);
      negativeIfNull |= length - 1;
    }
    return negativeIfNull < 0;
  }

  long bytes() {
    long bytes = 0;
    for (ChunkWriter chunk : chunks) {
      bytes += chunk.bytes();
    }
    return bytes;
  }

  void writeTo(ParquetFileWriter file) throws IOException {
    try (pages) {
      file.startBlock(rows);
      for (int column = 0; column < chunks.size(); column++) {
        chunks.get(column).finish();
        plain.set(column, !chunks.get(column).suitsADictionary());
      }
      pages.flushToFileWriter(file);
      file.endBlock();
    }
  }
}
