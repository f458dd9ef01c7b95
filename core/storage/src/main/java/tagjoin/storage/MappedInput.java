package tagjoin.storage;

import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.util.CleanerUtil;
import tagjoin.common.message.JobKilled;

/**
 * Reads a local file through a memory-mapped window, in half the time that read calls take. Use it
 * only for the work folder's files, which tagjoin wrote and checksums. A user's file may be
 * truncated at any time, and for mapped memory Java reports that late, as an {@link InternalError}.
 */
public final class MappedInput extends FSInputStream {
  /** The window counts towards the process's memory, and a larger one is no quicker. */
  static final int WINDOW_BYTES = 4 << 20;

  private static final ByteBuffer NO_WINDOW = ByteBuffer.allocate(0);

  private final FSDataInputStream opened;
  private final FileChannel file;
  private final long length;
  private ByteBuffer window = NO_WINDOW;
  private long windowStart;
  private long position;

  private MappedInput(FSDataInputStream opened, FileDescriptor descriptor) throws IOException {
    this.opened = opened;
    this.file = new FileInputStream(descriptor).getChannel();
    this.length = file.size();
    moveWindow();
  }

  /** Takes over a file that has just been opened. One that cannot be mapped is read as it is. */
  public static FSDataInputStream over(FSDataInputStream opened) throws IOException {
    try {
      FileDescriptor descriptor = opened.getFileDescriptor();
      return descriptor == null || !CleanerUtil.UNMAP_SUPPORTED
          ? opened
          : new FSDataInputStream(new MappedInput(opened, descriptor));
    } catch (ClosedByInterruptException interrupted) {
      opened.close();
      throw new JobKilled();
    } catch (IOException | NoClassDefFoundError cannotMap) {
      // Some mounts refuse, and Hadoop has its CleanerUtil only from 3.2 on.
      return opened;
    }
  }

  @Override
  public synchronized int read(byte[] into, int start, int count) throws IOException {
    if (position >= length) {
      return count == 0 ? 0 : -1;
    }
    int at = offsetInWindow();
    int read = Math.min(count, window.limit() - at);
    window.get(at, into, start, read);
    position += read;
    return read;
  }

  @Override
  public synchronized int read() throws IOException {
    if (position >= length) {
      return -1;
    }
    int at = offsetInWindow();
    position++;
    return Byte.toUnsignedInt(window.get(at));
  }

  private int offsetInWindow() throws IOException {
    if (position < windowStart || position >= windowStart + window.limit()) {
      moveWindow();
    }
    return (int) (position - windowStart);
  }

  private void moveWindow() throws IOException {
    unmap();
    windowStart = position - position % WINDOW_BYTES;
    window =
        file.map(
            FileChannel.MapMode.READ_ONLY,
            windowStart,
            Math.min(WINDOW_BYTES, length - windowStart));
  }

  /**
   * Frees the window at once, since gigabytes may be mapped before the garbage collector runs.
   * Reading a freed window crashes the JVM, which is why the public methods are synchronized.
   */
  private void unmap() throws IOException {
    ByteBuffer old = window;
    window = NO_WINDOW;
    if (old.isDirect()) {
      CleanerUtil.getCleaner().freeBuffer(old);
    }
  }

  @Override
  public synchronized int available() {
    return (int) Math.max(0, Math.min(Integer.MAX_VALUE, length - position));
  }

  @Override
  public synchronized void seek(long position) throws EOFException {
    if (position < 0) {
      throw new EOFException("Cannot seek to " + position);
    }
    this.position = position;
  }

  @Override
  public synchronized long getPos() {
    return position;
  }

  @Override
  public boolean seekToNewSource(long position) {
    return false;
  }

  @Override
  public synchronized void close() throws IOException {
    try (opened) {
      unmap();
    }
  }
}
