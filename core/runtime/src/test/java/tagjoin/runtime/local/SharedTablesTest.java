package tagjoin.runtime.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.runtime.Engine;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.Progress;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.task.InputItem;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.Task;
import tagjoin.storage.Attempt;
import tagjoin.storage.Storage;

class SharedTablesTest {

  @TempDir Path folder;

  private record Piece(org.apache.hadoop.fs.Path file, long bytes) implements InputItem {}

  /** Each task answers with the table that it got. */
  static final class Asking extends ItemMapper<Piece> {
    Asking() {
      super(Piece.class);
    }

    @Override
    protected Worker<Piece> start(Task task, Shuffle shuffle) throws IOException {
      String table =
          SharedTables.of(task.conf(), 1).get(String.class, () -> "by task " + task.number());
      return new Worker<>() {
        @Override
        public void accept(Piece piece) {}

        @Override
        public String finish() {
          return table;
        }
      };
    }
  }

  @Test
  void oneTaskLoadsTheTableForAll() throws IOException {
    MapReduceJob job =
        new MapReduceJob("test", "", Asking.class, List.of(List.of(), List.of()), null, List.of());
    try (Engine engine = new Engine(new Configuration(), Map.of(), Progress.SILENT)) {
      List<String> tables =
          engine.run(job, new Attempt(Storage.local(folder), "a")).mapSummaries(String.class);

      assertThat(tables.get(0)).startsWith("by task").isEqualTo(tables.get(1));
    }
  }

  @Test
  void afterAFailedLoadTheNextTaskTriesAgain() throws IOException {
    SharedTables.Table table = new SharedTables.Table();

    assertThatThrownBy(
            () ->
                table.get(
                    String.class,
                    () -> {
                      throw new IOException("unreadable");
                    }))
        .hasMessage("unreadable");
    assertThat(table.get(String.class, () -> "second")).isEqualTo("second");
  }
}
