package tagjoin.formats.parquet.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.column.ColumnWriter;
import tagjoin.data.row.FieldStarts;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.formats.parquet.schema.ParquetTypes;
import tagjoin.formats.parquet.schema.WriterTimes;
import tagjoin.spec.Compression;

/**
 * Writes rows as a Parquet file. It gathers a batch of them, and encodes that one column after
 * another.
 */
public final class PartWriter implements ColumnWriter {
  /** A batch of this size stays in the L1 cache. */
  private static final int BATCH_BYTES = 24 << 10;

  /** The most bytes that a batch may take from the columns that pass through. */
  private static final int PASS_THROUGH_BYTES = 256 << 10;

  static final int BATCH_ROWS = 512;
  private static final int SMALLEST_PAGE = 4 << 10;
  private static final Row NO_FIELDS = new Row();

  private final List<Column> columns;
  private final MessageType schema;
  private final ParquetProperties settings;
  private final long groupBytes;
  private final CompressionCodecFactory codecs;
  private final CompressionCodecName codec;
  private final ParquetFileWriter file;

  private final Bytes batch = new Bytes();
  private final FieldStarts fields = new FieldStarts();
  private final int[] positions = new int[BATCH_ROWS];
  private @Nullable PassThrough passThrough;
  private int mostRows = BATCH_ROWS;
  private final BitSet plainColumns = new BitSet();
  private int batchRows;
  private @Nullable RowGroup group;

  /**
   * A row group takes about {@code groupBytes} in memory. Closing the writer closes {@code out}.
   */
  public PartWriter(
      List<Column> columns,
      Compression compression,
      OutputStream out,
      long groupBytes,
      Configuration conf)
      throws IOException {
    // Each column buffers a page and a dictionary of its own. The default page size is meant for a
    // few columns, so a wide table gets smaller pages.
    int perColumn =
        (int) Math.min(ParquetProperties.DEFAULT_PAGE_SIZE, groupBytes / columns.size());
    int pageBytes = Math.max(SMALLEST_PAGE, perColumn);
    this.columns = columns;
    this.schema = ParquetTypes.schemaOf(columns);
    this.settings =
        ParquetProperties.builder()
            .withPageSize(pageBytes)
            .withDictionaryPageSize(pageBytes)
            .withDictionaryEncoding(perColumn >= SMALLEST_PAGE)
            // The library first looks at a page's size after 100 rows, which may be gigabytes.
            .withMinRowCountForPageSizeCheck(2)
            .build();
    this.groupBytes = groupBytes;
    this.codecs = new CodecFactory(conf, pageBytes);
    this.codec =
        compression == Compression.NONE
            ? CompressionCodecName.UNCOMPRESSED
            : CompressionCodecName.valueOf(compression.name());
    this.file =
        new ParquetFileWriter(
            new StreamFile(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            groupBytes,
            0,
            null,
            settings);
    file.start();
  }

  @Override
  public void accept(Row row) throws IOException {
    accept(row, NO_FIELDS);
  }

  @Override
  public void accept(Row first, Row second) throws IOException {
    if (batchRows == mostRows || batch.length() + first.length() + second.length() > BATCH_BYTES) {
      encodeBatch();
    }
    first.copyTo(batch);
    second.copyTo(batch);
    if (passThrough != null) {
      positions[batchRows] = passThrough.batch().indexOf(first);
    }
    batchRows++;
  }

  @Override
  public void takeFrom(@Nullable PassThrough others) throws IOException {
    encodeBatch();
    passThrough = others;
    long longest = others == null ? 0 : others.batch().longestRow();
    mostRows = (int) Math.min(BATCH_ROWS, 1 + PASS_THROUGH_BYTES / (1 + longest));
  }

  /** Adds all rows of a file with the same columns, without decoding them. */
  public void append(ParquetFile other) throws IOException {
    endGroup();
    other.appendTo(file);
  }

  private void encodeBatch() throws IOException {
    if (batchRows == 0) {
      return;
    }
    if (group == null) {
      group = new RowGroup(columns, plainColumns, schema, settings, codecs.getCompressor(codec));
    }
    int[] starts = fields.find(batch.array(), 0, batch.length(), batchRows * columns.size());
    group.add(batch.array(), starts, batchRows, passThrough, positions);
    batch.release();
    batchRows = 0;
    if (group.bytes() >= groupBytes) {
      writeGroup();
    }
  }

  private void writeGroup() throws IOException {
    if (group != null) {
      group.writeTo(file);
      group = null;
    }
  }

  private void endGroup() throws IOException {
    encodeBatch();
    writeGroup();
  }

  @Override
  public void close() throws IOException {
    try (file) {
      endGroup();
      file.end(WriterTimes.notesFor(columns));
    } finally {
      codecs.release();
    }
  }
}
