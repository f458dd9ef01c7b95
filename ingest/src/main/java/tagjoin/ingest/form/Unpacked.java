package tagjoin.ingest.form;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.commons.io.input.ProxyInputStream;
import tagjoin.core.format.Codecs;
import tagjoin.core.job.Compression;
import tagjoin.core.message.Causes;
import tagjoin.core.message.TagjoinException;

/** A decompressed file that tells damage in the data from a failure of the disk under it. */
final class Unpacked extends ProxyInputStream {
  private final Compression compression;
  private final String name;

  private Unpacked(InputStream in, Compression compression, String name) {
    super(in);
    this.compression = compression;
    this.name = name;
  }

  static InputStream open(InputStream file, Compression compression, String name)
      throws IOException {
    if (compression == Compression.NONE) {
      return file;
    }
    InputStream disk =
        new ProxyInputStream(file) {
          @Override
          protected void handleIOException(IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    try {
      return new Unpacked(Codecs.decompress(compression, disk), compression, name);
    } catch (IOException e) {
      file.close();
      throw damaged(name, compression, e);
    }
  }

  @Override
  protected void handleIOException(IOException e) {
    throw damaged(name, compression, e);
  }

  private static TagjoinException damaged(String name, Compression compression, IOException e) {
    return TagjoinException.unfitData(
            "%s is cut short or damaged (%s: %s). Fetch it again.",
            name, compression, Causes.describe(e))
        .because(e);
  }
}
