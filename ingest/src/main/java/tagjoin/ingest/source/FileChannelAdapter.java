package tagjoin.ingest.source;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * Presents a Hadoop stream as a channel, so that Commons Compress can read a zip without a local
 * copy.
 */
final class FileChannelAdapter implements SeekableByteChannel {
  private final FSDataInputStream file;
  private final long size;
  private boolean open = true;

  FileChannelAdapter(FSDataInputStream file, long size) {
    this.file = file;
    this.size = size;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    byte[] bytes = new byte[into.remaining()];
    int read = file.read(bytes);
    into.put(bytes, 0, Math.max(0, read));
    return read;
  }

  @Override
  public long position() throws IOException {
    return file.getPos();
  }

  @Override
  public SeekableByteChannel position(long position) throws IOException {
    // The local file system would report a seek far past the end as its own failure, not as damage.
    if (position < 0 || position > size) {
      throw new EOFException("it points past its end");
    }
    file.seek(position);
    return this;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public int write(ByteBuffer from) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public void close() throws IOException {
    open = false;
    file.close();
  }
}
