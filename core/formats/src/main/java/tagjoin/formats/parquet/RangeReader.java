package tagjoin.formats.parquet;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.data.column.BatchSink;
import tagjoin.data.column.ColumnBatch;
import tagjoin.formats.codec.Damage;
import tagjoin.formats.parquet.read.ParquetBatches;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.storage.Storage;

/** Reads {@link ParquetRange}s. It keeps the last file open, since a footer is slow to parse. */
public final class RangeReader implements Closeable {
  private final Configuration conf;
  private @Nullable Path path;
  private @Nullable ParquetFile file;

  public RangeReader(Configuration conf) {
    this.conf = conf;
  }

  public void read(ParquetRange range, BatchSink sink) throws IOException {
    if (file == null || !range.file().equals(path)) {
      close();
      path = range.file();
      file = new ParquetFile(Storage.of(path, conf), path);
    }
    ParquetBatches batches = range.readFrom(file);
    for (ColumnBatch batch = next(batches, range); batch != null; batch = next(batches, range)) {
      sink.accept(batch);
    }
  }

  /**
   * Ingest has decoded only the columns that can make it reject a row, so others may be damaged.
   */
  private static @Nullable ColumnBatch next(ParquetBatches batches, ParquetRange range) {
    try {
      return batches.next();
    } catch (IOException | RuntimeException e) {
      throw Damage.of(range.name(), "Parquet", e);
    }
  }

  @Override
  public void close() throws IOException {
    ParquetFile open = file;
    file = null;
    if (open != null) {
      open.close();
    }
  }
}
