package tagjoin.join.broadcast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import tagjoin.data.row.BlockSink;
import tagjoin.formats.block.BlockReader;
import tagjoin.runtime.task.InputItem;
import tagjoin.runtime.task.RowFile;

/**
 * A range of a file of left rows. Slices give the map tasks equal work, which whole files would
 * not.
 */
public record Slice(RowFile rows, long start, long end) implements InputItem {
  /** A shorter one is not worth opening its file again. */
  private static final long LEAST_BYTES = 1 << 20;

  /**
   * Cuts the SequenceFiles, in order, wherever a task's {@code bytesPerTask} end. Ingest has cut
   * the rows that are in place.
   */
  public static List<Slice> of(List<RowFile> files, long bytesPerTask) {
    List<Slice> slices = new ArrayList<>();
    long before = 0;
    for (RowFile file : files) {
      long start = file.start();
      for (long cut = bytesPerTask - before % bytesPerTask;
          file.inPlace() == null && cut <= file.bytes() - LEAST_BYTES;
          cut += bytesPerTask) {
        if (cut - start >= LEAST_BYTES) {
          slices.add(new Slice(file, start, cut));
          start = cut;
        }
      }
      slices.add(new Slice(file, start, file.start() + file.bytes()));
      before += file.bytes();
    }
    return slices;
  }

  @Override
  public Path file() {
    return rows.file();
  }

  @Override
  public long bytes() {
    return end - start;
  }

  void readInto(BlockSink blocks, Configuration conf) throws IOException {
    try (BlockReader reader = new BlockReader(rows.file(), rows.bytes(), conf)) {
      reader.readRange(start, end, blocks);
    }
  }
}
