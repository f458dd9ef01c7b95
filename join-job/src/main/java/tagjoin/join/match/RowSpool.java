package tagjoin.join.match;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.core.row.Block;
import tagjoin.core.row.BlockSink;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Row;

/** Rows kept for a later pass: in memory while they are few, then in a temporary file. */
final class RowSpool {
  private final Path folder;
  private final Bytes block = new Bytes();
  private @Nullable Spilled spilled;
  private long blocksInFile;

  private record Spilled(Path file, DataOutputStream out) {}

  RowSpool(Path folder) {
    this.folder = folder;
  }

  boolean isEmpty() {
    return block.length() == 0 && spilled == null;
  }

  void add(Row row) throws IOException {
    Block.add(block, row);
    if (block.length() < Block.TARGET_BYTES) {
      return;
    }
    if (spilled == null) {
      Path file = Files.createTempFile(folder, "spill-", ".rows");
      spilled =
          new Spilled(
              file, new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file))));
    }
    try {
      block.write(spilled.out());
    } catch (IOException e) {
      throw new IOException(spilled.file() + ": " + e.getMessage());
    }
    blocksInFile++;
    block.clear();
  }

  /** Hands over every row, in the order in which they were added. */
  void replay(BlockSink blocks) throws IOException {
    if (spilled != null) {
      spilled.out().flush();
      Bytes read = new Bytes();
      try (DataInputStream in =
          new DataInputStream(new BufferedInputStream(Files.newInputStream(spilled.file())))) {
        for (long i = 0; i < blocksInFile; i++) {
          read.readFields(in);
          blocks.accept(read);
        }
      }
    }
    blocks.accept(block);
  }

  void clear() throws IOException {
    block.clear();
    blocksInFile = 0;
    if (spilled != null) {
      spilled.out().close();
      Files.delete(spilled.file());
      spilled = null;
    }
  }
}
