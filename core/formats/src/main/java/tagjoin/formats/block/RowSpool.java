package tagjoin.formats.block;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Causes;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowCursor;

/**
 * A buffer of rows that spills to disk: it keeps them in memory while they are few, then in a
 * temporary file. The file is open only while a block is written, so a task can have many spools
 * and a failure leaks no file handle.
 */
public final class RowSpool {
  private final Path folder;
  private final int blockBytes;
  private Bytes block = new Bytes();
  private @Nullable Path file;
  private long blocksInFile;

  public RowSpool(Path folder) {
    this(folder, Block.TARGET_BYTES);
  }

  public RowSpool(Path folder, int blockBytes) {
    this.folder = folder;
    this.blockBytes = blockBytes;
  }

  public boolean isEmpty() {
    return block.length() == 0 && file == null;
  }

  public void add(Row row) throws IOException {
    Block.add(block, row);
    if (block.length() >= blockBytes) {
      writeBlock();
    }
  }

  /** Frees the memory of a spool that gets no more rows. */
  public void flush() throws IOException {
    writeBlock();
    block = new Bytes();
  }

  private void writeBlock() throws IOException {
    if (file == null) {
      file = Files.createTempFile(folder, "spill-", ".rows");
    }
    try (DataOutputStream out =
        new DataOutputStream(
            new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.APPEND)))) {
      block.write(out);
    } catch (IOException e) {
      throw new IOException(file + ": " + Causes.asMessage(e).withoutValues());
    }
    blocksInFile++;
    block.release();
  }

  /** Hands over every row, in the order in which they were added. */
  public void replay(BlockSink blocks) throws IOException {
    if (file != null) {
      Bytes read = new Bytes();
      try (DataInputStream in =
          new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
        for (long i = 0; i < blocksInFile; i++) {
          read.readFields(in);
          blocks.accept(read);
        }
      }
    }
    blocks.accept(block);
  }

  /** The rows of a spool that was flushed. */
  public RowCursor cursor() {
    Path written = requireNonNull(file);
    Bytes read = new Bytes();
    AtomicLong position = new AtomicLong();
    return new RowCursor(
        () -> {
          try (RandomAccessFile in = new RandomAccessFile(written.toFile(), "r")) {
            if (position.get() == in.length()) {
              return Optional.empty();
            }
            in.seek(position.get());
            read.readFields(in);
            position.set(in.getFilePointer());
            return Optional.of(read);
          }
        });
  }

  public void clear() throws IOException {
    block.clear();
    blocksInFile = 0;
    if (file != null) {
      Files.delete(file);
      file = null;
    }
  }
}
