package tagjoin.ingest.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.column.statistics.Statistics;
import tagjoin.data.bytes.ByteHash;
import tagjoin.formats.parquet.read.ParquetFile;
import tagjoin.ingest.scan.RecordsHash;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;
import tagjoin.plan.result.RecordsSketch.Bounds;

/**
 * Tells Parquet files apart by the columns that a job does not read, without reading them. It has
 * two methods:
 *
 * <ol>
 *   <li>The columns' statistics, which stay the same when the rows are written in another order.
 *   <li>Their sizes, and evenly spaced samples of the file's bytes, which cover a small file whole.
 *       These say something only of two files that were written alike and start with the same rows.
 * </ol>
 */
final class UnreadColumns {
  private static final int SAMPLES = 16;
  private static final int SAMPLE_BYTES = 16 << 10;
  private static final int FIRST_ROWS = 100;
  private static final int MOST_BOUNDS = 32;

  private final ParquetFile parquet;
  private final long bytesHash;
  private long start;
  private int rows;

  UnreadColumns(ParquetFile parquet, SourceFile file, Opener opener) throws IOException {
    CRC32C crc = new CRC32C();
    try (FSDataInputStream in = opener.open(opener.asWholeFile(file))) {
      for (long at = 0; at < file.bytes(); at += Math.max(SAMPLE_BYTES, file.bytes() / SAMPLES)) {
        in.seek(at);
        crc.update(in.readNBytes(SAMPLE_BYTES));
      }
    }
    this.parquet = parquet;
    this.bytesHash = ByteHash.of(parquet.statisticsChecksum(), crc.getValue());
    this.start = parquet.howItWasWritten().hashCode();
  }

  long bytesHash() {
    return bytesHash;
  }

  /** Takes the hashes of the rows that are read, from the file's first on. */
  void noteRow(long hash) {
    if (rows < FIRST_ROWS) {
      start = ByteHash.of(start, hash);
      rows++;
    }
  }

  RecordsHash.Unread besides(Set<String> readColumns) {
    Map<String, Statistics<?>> statistics = parquet.statisticsOutside(readColumns);
    List<Bounds> bounds = new ArrayList<>();
    long hash = 0;
    for (Map.Entry<String, Statistics<?>> column : statistics.entrySet()) {
      Statistics<?> values = column.getValue();
      if (values.hasNonNullValue()) {
        Bounds own =
            new Bounds(
                column.getKey().hashCode(),
                crcOf(values.getMinBytes()),
                crcOf(values.getMaxBytes()));
        bounds.add(own);
        hash = ByteHash.of(hash, ByteHash.of(own.least(), own.greatest()));
      }
      hash = ByteHash.of(hash, values.getNumNulls());
    }
    return new RecordsHash.Unread(
        Map.of((long) statistics.keySet().hashCode(), hash, start, bytesHash),
        bounds.stream().limit(MOST_BOUNDS).toList());
  }

  private static int crcOf(byte[] value) {
    CRC32C crc = new CRC32C();
    crc.update(value);
    return (int) crc.getValue();
  }
}
