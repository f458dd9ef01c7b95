package tagjoin.ingest.parquet;

import java.io.IOException;
import java.util.zip.CRC32C;
import org.apache.hadoop.fs.FSDataInputStream;
import tagjoin.core.parquet.read.ParquetFile;
import tagjoin.core.row.ByteHash;
import tagjoin.ingest.source.Opener;
import tagjoin.ingest.source.SourceFile;

/**
 * Tells Parquet files apart by the columns that a job does not read, without reading them all: by
 * their sizes and statistics, and by even samples of the file's bytes, which cover a small one
 * whole.
 */
final class UnreadColumns {
  private static final int SAMPLES = 16;
  private static final int SAMPLE_BYTES = 16 << 10;

  private UnreadColumns() {}

  static long hash(ParquetFile parquet, SourceFile file, Opener opener) throws IOException {
    CRC32C crc = new CRC32C();

    try (FSDataInputStream in = opener.open(opener.asWholeFile(file))) {
      for (long at = 0; at < file.bytes(); at += Math.max(SAMPLE_BYTES, file.bytes() / SAMPLES)) {
        in.seek(at);
        crc.update(in.readNBytes(SAMPLE_BYTES));
      }
    }
    return ByteHash.of(parquet.outline(), crc.getValue());
  }
}
