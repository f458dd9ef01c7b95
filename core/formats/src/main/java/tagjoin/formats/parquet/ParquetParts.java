package tagjoin.formats.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetWriter;
import tagjoin.data.column.BatchRows;
import tagjoin.data.column.BatchSink;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.column.ColumnWriter;
import tagjoin.data.row.Block;
import tagjoin.data.row.RowSink;
import tagjoin.data.type.Column;
import tagjoin.formats.parquet.read.ParquetBatches;
import tagjoin.formats.parquet.read.ParquetBatches.Rows;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.formats.parquet.schema.ParquetTypes;
import tagjoin.formats.parquet.write.PartWriter;
import tagjoin.formats.part.ColumnarFormat;
import tagjoin.formats.part.HiveStorage;
import tagjoin.formats.part.RowSearch;
import tagjoin.spec.Compression;

/** Writes an output's parts as Parquet, and reads them back. */
public record ParquetParts(Compression compression, List<Column> columns, Configuration conf)
    implements ColumnarFormat {
  private static final int FOOTER_BYTES_PER_COLUMN = 2 << 10;

  public ParquetParts {
    columns = List.copyOf(columns);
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
  public ColumnWriter create(OutputStream file, long memory) throws IOException {
    return new PartWriter(columns, compression, file, rowGroupBytes(memory), conf);
  }

  @Override
  public void read(FileSystem fs, Path part, RowSink rows) throws IOException {
    try (ParquetFile file = new ParquetFile(fs, part)) {
      // In an Iceberg table, the partition's columns may follow.
      checkColumns(
          Column.names(file.columns()).stream().limit(columns.size()).toList(),
          Column.names(columns));
      ParquetRange.whole(part, file, columns.size())
          .readFrom(file)
          .readInto(new BatchRows(Block.rowsTo(rows)));
    }
  }

  @Override
  public void readBatches(FileSystem fs, Path part, BatchSink batches) throws IOException {
    try (ParquetFile file = new ParquetFile(fs, part)) {
      checkColumns(ParquetTypes.schemaOf(file.columns()), ParquetTypes.schemaOf(columns));
      new ParquetBatches(file, true).readInto(batches);
    }
  }

  private static void checkColumns(Object found, Object wanted) throws IOException {
    if (!found.equals(wanted)) {
      throw new IOException("its columns are wrong");
    }
  }

  /**
   * Decodes the searched columns first, and the others only from the first batch that may match to
   * the last.
   */
  @Override
  public void search(FileSystem fs, Path part, RowSearch search, RowSink rows) throws IOException {
    List<Integer> all = IntStream.range(0, columns.size()).boxed().toList();
    try (ParquetFile file = new ParquetFile(fs, part)) {
      ParquetBatches searched =
          ParquetRange.whole(part, file, columns.size())
              .only(search.columns()::contains)
              .readFrom(file);
      long from = Long.MAX_VALUE;
      long to = 0;
      long read = 0;
      for (ColumnBatch batch = searched.next(); batch != null; batch = searched.next()) {
        if (search.mayMatch(batch)) {
          from = Math.min(from, read);
          to = read + batch.rows();
        }
        read += batch.rows();
      }
      if (from < to) {
        new ParquetRange(part, part.getName(), all, new Rows(from, to, 0), 0, 0)
            .readFrom(file)
            .readInto(new BatchRows(Block.rowsTo(search.matchesTo(rows))));
      }
    }
  }

  @Override
  public void concatenate(FileSystem fs, List<Path> parts, OutputStream file) throws IOException {
    // A failure must leave no footer, which would make what was written pass for the whole.
    try (file) {
      OutputStream shielded = CloseShieldOutputStream.wrap(file);
      PartWriter whole =
          new PartWriter(columns, compression, shielded, ParquetWriter.DEFAULT_BLOCK_SIZE, conf);
      for (Path part : parts) {
        try (ParquetFile groups = new ParquetFile(fs, part)) {
          whole.append(groups);
        }
      }
      whole.close();
    }
  }

  @Override
  public HiveStorage inHive() {
    return new ParquetInHive(columns);
  }
}
