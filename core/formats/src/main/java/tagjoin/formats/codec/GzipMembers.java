package tagjoin.formats.codec;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * Reads one gzip member after another. Zeros may follow the last, as tapes and some transfers add
 * them.
 */
final class GzipMembers extends InputStream {
  private final InputStream file;
  private InputStream member;

  /**
   * {@code file} must support marks, so that a member's reader can hand back what it read too far.
   */
  GzipMembers(InputStream file) throws IOException {
    this.file = file;
    this.member = nextMember();
  }

  private InputStream nextMember() throws IOException {
    return GzipCompressorInputStream.builder()
        .setInputStream(CloseShieldInputStream.wrap(file))
        .get();
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    int read = member.read(into, start, length);
    while (read < 0 && hasAnother()) {
      member.close();
      member = nextMember();
      read = member.read(into, start, length);
    }
    return read;
  }

  private boolean hasAnother() throws IOException {
    file.mark(1);
    int next = file.read();
    if (next > 0) {
      file.reset();
      return true;
    }
    while (next == 0) {
      next = file.read();
    }
    if (next > 0) {
      throw new IOException("it has zeros between its members");
    }
    return false;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public void close() throws IOException {
    try (file) {
      member.close();
    }
  }
}
