package tagjoin.formats.codec;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import tagjoin.spec.Compression;

/**
 * Compresses and decompresses CSV files. Every reader here takes files of several members and
 * throws on a file that is cut short. Hadoop's bzip2 reader and the JDK's gzip reader do not.
 */
public final class Codecs {
  private static final int BUFFER_BYTES = 64 << 10;

  /** What "zstd --long=31" writes. The library stops at 27 unless told. */
  private static final int LARGEST_ZSTD_WINDOW_BITS = 31;

  private Codecs() {}

  public static String extension(Compression compression) {
    return switch (compression) {
      case NONE -> "";
      case GZIP -> ".gz";
      case BZIP2 -> ".bz2";
      case ZSTD -> ".zst";
      case SNAPPY -> throw notForCsv();
    };
  }

  public static InputStream decompress(Compression compression, InputStream in) throws IOException {
    return switch (compression) {
      case NONE -> in;
      case GZIP -> new GzipMembers(buffered(in));
      case BZIP2 -> new BZip2CompressorInputStream(buffered(in), true);
      case ZSTD -> new ZstdInputStreamNoFinalizer(in).setLongMax(LARGEST_ZSTD_WINDOW_BITS);
      case SNAPPY -> throw notForCsv();
    };
  }

  public static OutputStream compress(Compression compression, OutputStream out)
      throws IOException {
    return switch (compression) {
      case NONE -> out;
      case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
      case BZIP2 -> new BZip2CompressorOutputStream(new BufferedOutputStream(out, BUFFER_BYTES));
      case ZSTD -> new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
      case SNAPPY -> throw notForCsv();
    };
  }

  private static InputStream buffered(InputStream in) {
    return new BufferedInputStream(in, BUFFER_BYTES);
  }

  private static IllegalArgumentException notForCsv() {
    return new IllegalArgumentException("Snappy is for Parquet");
  }
}
