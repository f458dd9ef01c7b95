package tagjoin.ingest.source;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;
import tagjoin.formats.codec.Codecs;
import tagjoin.formats.codec.Damage;
import tagjoin.spec.Compression;

/**
 * A stream of decompressed bytes whose errors distinguish damaged data from a failure of the file
 * system.
 */
public final class DecompressedStream extends ProxyInputStream {
  private final String name;
  private final String packing;

  DecompressedStream(InputStream in, String name, String packing) {
    super(in);
    this.name = name;
    this.packing = packing;
  }

  public static InputStream open(InputStream file, Compression compression, String name)
      throws IOException {
    if (compression == Compression.NONE) {
      return file;
    }
    try {
      return new DecompressedStream(
          Codecs.decompress(compression, file), name, compression.toString());
    } catch (IOException e) {
      file.close();
      throw Damage.of(name, compression.toString(), e);
    }
  }

  @Override
  protected void handleIOException(IOException e) {
    throw Damage.of(name, packing, e);
  }
}
