package tagjoin.formats.block;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import tagjoin.data.row.BlockSink;

/** A way to read whole files of {@link BlockWriter}. */
public interface BlockFiles {
  void read(Path file, long bytes, BlockSink blocks) throws IOException;
}
