package tagjoin.formats.block;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import tagjoin.data.row.BlockSink;

/**
 * Reads whole files that {@link BlockWriter} wrote. Joins use it to load a table, either from the
 * work folder or from a task's cached copy.
 */
public interface BlockFiles {
  void read(Path file, long bytes, BlockSink blocks) throws IOException;
}
