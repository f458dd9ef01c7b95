package tagjoin.plan.result;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Block;
import tagjoin.data.row.Row;
import tagjoin.formats.block.BlockReader;
import tagjoin.plan.JoinStep;
import tagjoin.storage.StoredFile;

/**
 * Estimates the extra memory that keys take in a join's hash table.
 *
 * <p>The table stores each key apart from its row. If the row keeps the key's columns too, the
 * table is larger than the stored rows by the size of its keys. The join stage reserves that room
 * in advance, because an array that has to grow needs twice its size.
 */
public final class KeySizeEstimator {
  private static final int MOST_FILES = 8;
  private static final int ROWS_PER_FILE = 256;

  /** A file of this size has a block that starts in its second half. */
  private static final long SEVERAL_BLOCKS_BYTES = 1 << 20;

  private final KeyReader keys;
  private long sampledRows;
  private long sampledBytes;

  private KeySizeEstimator(KeyReader keys) {
    this.keys = keys;
  }

  /** Estimates those bytes for a join's right side from a sample. The result is deterministic. */
  public static long bytesOf(JoinStep step, StoredRows right, Path work, Configuration conf)
      throws IOException {
    if (!step.rightToKeepHasAKey()) {
      return 0;
    }
    KeySizeEstimator sample = new KeySizeEstimator(step.right().keyReader());
    List<StoredFile> files = right.files();
    for (int i = 0; i < files.size(); i += 1 + files.size() / MOST_FILES) {
      long bytes = files.get(i).bytes();
      try (BlockReader reader = new BlockReader(files.get(i).in(work), bytes, conf)) {
        // Numbered keys are shortest at the start.
        reader.skipTo(bytes < SEVERAL_BLOCKS_BYTES ? 0 : bytes / 2);
        reader.next(sample::add);
      }
    }
    double mean = (double) sample.sampledBytes / Math.max(1, sample.sampledRows);
    // One very long key in the sample says little of the others.
    return Math.min(right.bytes(), (long) (mean * right.count()));
  }

  private void add(Bytes block) {
    Row row = new Row();
    long enough = sampledRows + ROWS_PER_FILE;
    for (int at = 0; at < block.length() && sampledRows < enough; at = row.end()) {
      sampledRows++;
      if (keys.read(Block.read(block.array(), at, row)) == KeyReader.Status.PRESENT) {
        sampledBytes += keys.key().length();
      }
    }
  }
}
