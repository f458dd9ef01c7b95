package tagjoin.storage;

import java.io.EOFException;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.BestEffort;

/** Reads a file, and after a failure reopens it at the same position. See {@link Retries}. */
public final class RetryingInput extends FSInputStream {
  private final FileSystem fs;
  private final Path file;
  private @Nullable FSDataInputStream open;
  private long position;

  private RetryingInput(FileSystem fs, Path file) {
    this.fs = fs;
    this.file = file;
  }

  public static FSDataInputStream open(FileSystem fs, Path file) {
    return new FSDataInputStream(new RetryingInput(fs, file));
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    int read = Retries.reading(file, () -> readOnce(into, start, length));
    position += Math.max(0, read);
    return read;
  }

  private int readOnce(byte[] into, int start, int length) throws IOException {
    try {
      if (open == null) {
        open = fs.open(file);
      }
      return moveTo(open, position) ? open.read(into, start, length) : -1;
    } catch (IOException e) {
      BestEffort.after(e, this::close);
      throw e;
    }
  }

  /**
   * Seeks, and returns false if the position is past the end. Only an offset from a damaged file
   * leads there.
   */
  private static boolean moveTo(FSDataInputStream in, long position) throws IOException {
    try {
      if (in.getPos() != position) {
        in.seek(position);
      }
      return true;
    } catch (EOFException pastTheEnd) {
      return false;
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public void seek(long position) {
    this.position = position;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public boolean seekToNewSource(long position) {
    return false;
  }

  @Override
  public void close() throws IOException {
    FSDataInputStream closing = open;
    open = null;
    if (closing != null) {
      closing.close();
    }
  }
}
