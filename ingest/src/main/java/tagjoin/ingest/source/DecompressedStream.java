package tagjoin.ingest.source;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import tagjoin.common.message.Causes;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.formats.codec.Codecs;
import tagjoin.spec.Compression;
import tagjoin.storage.Retries;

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
      throw damaged(name, compression.toString(), e);
    }
  }

  @Override
  protected void handleIOException(IOException e) {
    throw damaged(name, packing, e);
  }

  /**
   * Explains what a library threw at a file. A failure of the file system stays unexplained, so
   * that Hadoop tries the task again.
   */
  public static RuntimeException damaged(String name, String packing, Exception e) {
    if (Retries.isFinal(e)) {
      return new UncheckedIOException(new IOException(e));
    }
    return ExceptionUtils.indexOfType(e, TagjoinException.class) >= 0
        ? TagjoinException.from(e)
        : TagjoinException.unfitData(
                "%s is cut short or damaged (%s: %s). Fetch it again.",
                name, packing, Message.ofValues(Causes.describe(e)))
            .coded(ErrorCode.DAMAGED_INPUT)
            .because(e);
  }
}
