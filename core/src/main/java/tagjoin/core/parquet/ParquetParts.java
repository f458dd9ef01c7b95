package tagjoin.core.parquet;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import tagjoin.core.format.PartFormat;
import tagjoin.core.job.Compression;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Row;
import tagjoin.core.row.RowSink;
import tagjoin.core.row.RowWriter;
import tagjoin.core.type.Column;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.Values;

/** Parts in Parquet. */
public final class ParquetParts implements PartFormat {
  private static final int FOOTER_BYTES_PER_COLUMN = 2 << 10;
  private static final int SMALLEST_PAGE = 4 << 10;

  private final Compression compression;
  private final List<Column> columns;
  private final Configuration conf;

  public ParquetParts(Compression compression, List<Column> columns, Configuration conf) {
    this.compression = compression;
    this.columns = List.copyOf(columns);
    this.conf = conf;
  }

  @Override
  public String extension() {
    return ".parquet";
  }

  /** A file's footer describes each column of each row group, and is held in memory whole. */
  @Override
  public long mostBytes(long memory) {
    return Math.max(1, memory / columns.size() / FOOTER_BYTES_PER_COLUMN) * rowGroupBytes(memory);
  }

  private static long rowGroupBytes(long memory) {
    return Math.min(memory, ParquetWriter.DEFAULT_BLOCK_SIZE);
  }

  @Override
  public RowWriter create(OutputStream file, long memory) throws IOException {
    // Each column has buffers and a dictionary of its own, and Parquet sizes them for a few
    // columns.
    int perColumn = (int) Math.min(ParquetWriter.DEFAULT_PAGE_SIZE, memory / columns.size());
    ParquetWriter<Row> writer =
        new Builder(new Output(file), new RowWriteSupport(columns))
            .withConf(conf)
            .withCompressionCodec(
                compression == Compression.NONE
                    ? CompressionCodecName.UNCOMPRESSED
                    : CompressionCodecName.valueOf(compression.name()))
            .withRowGroupSize(rowGroupBytes(memory))
            .withPageSize(Math.max(SMALLEST_PAGE, perColumn))
            .withDictionaryEncoding(perColumn >= SMALLEST_PAGE)
            .withDictionaryPageSize(Math.max(SMALLEST_PAGE, perColumn))
            // Parquet first looks at a page's size after 100 rows, which may be gigabytes.
            .withMinRowCountForPageSizeCheck(2)
            .build();
    return new RowWriter() {
      @Override
      public void accept(Row row) throws IOException {
        writer.write(row);
      }

      @Override
      public void close() throws IOException {
        writer.close();
      }
    };
  }

  @Override
  public void read(FileSystem fs, Path part, RowSink rows) throws IOException {
    try (ParquetFile file = new ParquetFile(fs, part)) {
      if (!Column.names(file.columns()).equals(Column.names(columns))) {
        throw new IOException("its columns are wrong");
      }
      ParquetRows reader = new ParquetRows(file);
      Row row = new Row();
      while (reader.next()) {
        rows.accept(row.view(reader.fields(), 0));
      }
    }
  }

  @Override
  public void concatenate(FileSystem fs, List<Path> parts, OutputStream file) throws IOException {
    WriteSupport.WriteContext context = new RowWriteSupport(columns).init(conf);
    try (ParquetFileWriter whole =
        new ParquetFileWriter(
            new Output(file),
            context.getSchema(),
            ParquetFileWriter.Mode.CREATE,
            ParquetWriter.DEFAULT_BLOCK_SIZE,
            0,
            null,
            ParquetProperties.builder().build())) {
      whole.start();
      for (Path part : parts) {
        try (ParquetFile groups = new ParquetFile(fs, part)) {
          groups.appendTo(whole);
        }
      }
      whole.end(context.getExtraMetaData());
    }
  }

  /** Parquet keeps a typed value and not its spelling, so "007" comes back as "7". */
  @Override
  public UnaryOperator<Row> asReadBack(int[] positions, boolean emptyStrings) {
    List<ColumnType> types = Arrays.stream(positions).mapToObj(i -> columns.get(i).type()).toList();
    if (types.stream().allMatch(ColumnType::isText)) {
      return UnaryOperator.identity();
    }
    Bytes fields = new Bytes();
    Row respelt = new Row();
    return row -> {
      fields.clear();
      int at = row.start();
      for (ColumnType type : types) {
        int end = Fields.endOf(row.bytes(), at);
        if (type.isText() || at == end) {
          fields.add(row.bytes(), at, end + 1);
        } else {
          Fields.add(
              fields, Values.canonical(type, requireNonNull(Fields.value(row.bytes(), at, end))));
        }
        at = end + 1;
      }
      return respelt.view(fields, row.origin());
    };
  }

  private static final class Builder extends ParquetWriter.Builder<Row, Builder> {
    private final WriteSupport<Row> support;

    Builder(OutputFile file, WriteSupport<Row> support) {
      super(file);
      this.support = support;
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected WriteSupport<Row> getWriteSupport(Configuration conf) {
      return support;
    }
  }

  private record Output(OutputStream file) implements OutputFile {
    @Override
    public PositionOutputStream create(long blockSize) {
      CountingOutputStream counted = new CountingOutputStream(file);
      return new DelegatingPositionOutputStream(counted) {
        @Override
        public long getPos() {
          return counted.getByteCount();
        }
      };
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return create(blockSize);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
