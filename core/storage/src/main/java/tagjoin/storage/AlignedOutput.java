package tagjoin.storage;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import tagjoin.common.message.Causes;

/**
 * Appends to a local file in writes that end at multiples of 128 KiB. Linux then caches the file in
 * units of that size, which are far quicker to write, read and delete than single pages.
 */
final class AlignedOutput extends OutputStream {
  private static final int ALIGNMENT = 128 << 10;

  /** A small file never gets a larger buffer. */
  private static final int FIRST_BUFFER = 8 << 10;

  private final File file;
  private final OutputStream out;
  private byte[] buffer = new byte[FIRST_BUFFER];
  private int buffered;
  private int untilBoundary = ALIGNMENT;

  AlignedOutput(File file) throws IOException {
    this.file = file;
    // Opening without append truncates, after which ext4 writes the file to disk as it is closed.
    this.out = new FileOutputStream(file, true);
  }

  @Override
  public void write(int oneByte) throws IOException {
    bufferFor(1)[buffered] = (byte) oneByte;
    advance(1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int more = Math.min(untilBoundary, length - done);
      System.arraycopy(bytes, start + done, bufferFor(more), buffered, more);
      done += more;
      advance(more);
    }
  }

  private byte[] bufferFor(int more) {
    if (buffered + more > buffer.length) {
      buffer = Arrays.copyOf(buffer, ALIGNMENT);
    }
    return buffer;
  }

  private void advance(int bytes) throws IOException {
    buffered += bytes;
    untilBoundary -= bytes;
    if (untilBoundary == 0) {
      untilBoundary = ALIGNMENT;
      flush();
    }
  }

  @Override
  public void flush() throws IOException {
    int length = buffered;
    buffered = 0;
    try {
      out.write(buffer, 0, length);
    } catch (IOException e) {
      // "No space left on device" does not say which device.
      throw new IOException(file + ": " + Causes.asMessage(e).withoutValues());
    }
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }
}
