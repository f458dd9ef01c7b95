package tagjoin.formats.parquet.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;
import tagjoin.data.bytes.Bytes;

/**
 * parquet-java's decompressors, with two replaced. Snappy decompresses a page in one call, where
 * the library's streams copy it four times, and gzip verifies its checksum. A page is valid until
 * the next one is read.
 */
final class PageCodecs extends CodecFactory {
  PageCodecs(Configuration conf) {
    super(conf, 0);
  }

  @Override
  @SuppressWarnings("deprecation") // The library has no other way to replace one codec.
  protected BytesDecompressor createDecompressor(CompressionCodecName codec) {
    if (codec == CompressionCodecName.SNAPPY) {
      return new SnappyPages();
    }
    return codec == CompressionCodecName.GZIP ? new GzipPages() : super.createDecompressor(codec);
  }

  private static IOException wrongSize() {
    return new IOException("a page is not of the size that it says");
  }

  @SuppressWarnings("deprecation")
  private abstract static class HeapPages extends BytesDecompressor {
    @Override
    public void decompress(ByteBuffer stored, int storedSize, ByteBuffer out, int size) {
      throw new UnsupportedOperationException("Pages are read into the heap");
    }

    @Override
    public void release() {}
  }

  /** The library stops at a page's last byte, before the checksum that gzip has after it. */
  private static final class GzipPages extends HeapPages {
    private static final int BUFFER_BYTES = 8 << 10;

    @Override
    public BytesInput decompress(BytesInput stored, int size) throws IOException {
      if (size == 0) {
        return BytesInput.empty();
      }
      try (InputStream in = new GZIPInputStream(stored.toInputStream(), BUFFER_BYTES)) {
        byte[] page = in.readNBytes(size);
        if (page.length < size || in.read() >= 0) {
          throw wrongSize();
        }
        return BytesInput.from(page);
      }
    }
  }

  private static final class SnappyPages extends HeapPages {
    private final Bytes packed = new Bytes();
    private final Bytes page = new Bytes();

    @Override
    public BytesInput decompress(BytesInput stored, int size) throws IOException {
      if (size == 0) {
        return BytesInput.empty();
      }
      packed.release();
      page.release();
      PageLayout.append(stored, packed);
      // Snappy writes as much as its own header says, whatever room there is.
      if (size < 0 || Snappy.uncompressedLength(packed.array(), 0, packed.length()) != size) {
        throw wrongSize();
      }
      Snappy.uncompress(packed.array(), 0, packed.length(), page.reserve(size), 0);
      return BytesInput.from(page.array(), 0, size);
    }
  }
}
