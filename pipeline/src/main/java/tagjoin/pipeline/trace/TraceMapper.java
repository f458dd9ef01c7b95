package tagjoin.pipeline.trace;

import java.io.IOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import tagjoin.data.row.Row;
import tagjoin.formats.block.BlockWriter;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.Task;
import tagjoin.storage.Storage;

/**
 * Searches files with a {@link RowMatcher}. Each row that it finds has its file's number as its
 * origin.
 */
public final class TraceMapper extends ItemMapper<TraceFile> {
  static final String FOLDER = "found";

  /** The values of the columns in {@code numbers} are compared as numbers. */
  record Settings(Map<String, String> wanted, Set<String> numbers) {}

  /** The numbers of the files in which a task found rows, and of those that it could not trust. */
  record Summary(long rows, Set<Integer> withRows, Set<Integer> damaged) {}

  public TraceMapper() {
    super(TraceFile.class);
  }

  @Override
  protected Worker<TraceFile> start(Task task, Shuffle shuffle) {
    Settings settings = task.settings(Settings.class);
    BlockWriter found = task.blocks(FOLDER);
    Set<Integer> withRows = new HashSet<>();
    Set<Integer> damaged = new HashSet<>();
    return new Worker<>() {
      private final Row numbered = new Row();

      @Override
      public void accept(TraceFile file) throws IOException {
        FileSystem fs = Storage.of(file.folder(), task.conf());
        if (!fs.exists(file.file())
            || !file.stored().isIntactIn(fs, file.folder(), task::heartbeat)) {
          damaged.add(file.number());
          return;
        }
        file.search(
            fs,
            new RowMatcher(settings.wanted(), settings.numbers(), file.header(), task::heartbeat),
            row -> {
              withRows.add(file.number());
              found.accept(numbered.view(row.bytes(), row.start(), row.end(), file.number()));
            });
      }

      @Override
      public Summary finish() throws IOException {
        found.close();
        return new Summary(found.rows(), withRows, damaged);
      }
    };
  }
}
