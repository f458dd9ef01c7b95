package tagjoin.formats.block;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.WritableComparator;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.BlockSink;
import tagjoin.storage.Storage;

/**
 * Reads a file that {@link BlockWriter} wrote. It checks the file's length and each block's
 * checksum, and throws before it would hand out a damaged block.
 */
public final class BlockReader implements Closeable {
  private static final int SYNC_BYTES = 16;

  /** The typical upper bound on the distance between two sync markers. */
  private static final int SYNC_DISTANCE = SequenceFile.SYNC_INTERVAL + BlockWriter.BLOCK_BYTES;

  /**
   * The stream's buffer is far smaller than a block, so blocks bypass it and are read straight into
   * place.
   */
  private static final int HEADERS_BUFFER_BYTES = 512;

  private final Path path;
  private final long bytes;
  private final long headerEnd;
  private final FSDataInputStream stream;
  private final SequenceFile.Reader records;
  private final DataOutputBuffer key = new DataOutputBuffer();
  private final Bytes block = new Bytes();

  public BlockReader(Path path, long bytes, Configuration conf) throws IOException {
    this.path = path;
    this.bytes = bytes;
    FileSystem fs = Storage.of(path, conf);
    // A SequenceFile that is cut between two records reads as if it were whole.
    if (fs.getFileStatus(path).getLen() != bytes) {
      throw damaged();
    }
    stream = fs.open(path, HEADERS_BUFFER_BYTES);
    try {
      records =
          new SequenceFile.Reader(
              conf, SequenceFile.Reader.stream(stream), SequenceFile.Reader.length(bytes));
      headerEnd = records.getPosition();
    } catch (IOException e) {
      stream.close();
      throw e;
    }
  }

  public static void readAll(Path path, long bytes, Configuration conf, BlockSink sink)
      throws IOException {
    try (BlockReader reader = new BlockReader(path, bytes, conf)) {
      boolean more = true;
      while (more) {
        more = reader.next(sink);
      }
    }
  }

  /** Hands the next block to {@code sink}, or returns false at the end. */
  public boolean next(BlockSink sink) throws IOException {
    if (records.nextRawKey(key.reset()) < 0) {
      return false;
    }
    // Read the value straight from the stream. Hadoop would first copy it to a buffer of its own.
    int length = stream.readInt();
    if (length < 0 || length > bytes - stream.getPos() || key.getLength() != Integer.BYTES) {
      throw damaged();
    }
    block.clear();
    stream.readFully(block.reserve(length), 0, length);
    block.setLength(length);
    if (BlockWriter.checksum(block) != WritableComparator.readInt(key.getData(), 0)) {
      throw damaged();
    }
    sink.accept(block);
    return true;
  }

  /** The next block, which is valid until the next call. */
  public Optional<Bytes> next() throws IOException {
    return next(unused -> {}) ? Optional.of(block) : Optional.empty();
  }

  /** Goes on from a block at or soon after {@code position}. It never goes back. */
  public void skipTo(long position) throws IOException {
    if (position > records.getPosition()) {
      records.seek(syncFrom(position));
    }
  }

  /**
   * Reads the blocks from the first sync marker after {@code start} to the first after {@code end}.
   * Adjacent ranges that cover a file give each block exactly once.
   */
  public void readRange(long start, long end, BlockSink sink) throws IOException {
    long stop = syncFrom(end);
    records.seek(syncFrom(start));
    while (records.getPosition() < stop) {
      if (!next(sink)) {
        throw damaged();
      }
    }
  }

  /**
   * The position of the first sync marker from {@code position} on. Finding it moves the reader.
   */
  private long syncFrom(long position) throws IOException {
    if (position <= headerEnd || position >= bytes) {
      return position <= headerEnd ? headerEnd : bytes;
    }
    // Hadoop searches for a sync marker a byte at a time, so find it here and start Hadoop at it.
    byte[] marker = new byte[SYNC_BYTES];
    byte[] ahead = new byte[(int) Math.min(SYNC_DISTANCE, bytes - position)];
    stream.readFully(headerEnd - SYNC_BYTES, marker);
    stream.readFully(position, ahead);
    int found = new String(ahead, ISO_8859_1).indexOf(new String(marker, ISO_8859_1));
    records.sync(position + Math.max(0, found - Integer.BYTES));
    return records.getPosition();
  }

  @Override
  public void close() throws IOException {
    try (stream) {
      records.close();
    }
  }

  private TagjoinException damaged() {
    return TagjoinException.broken("%s has been damaged since it was written.", Storage.show(path));
  }
}
