package tagjoin.runtime.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOSupplier;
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
  private static final Semaphore BEGUN = new Semaphore(0);

  @TempDir Path folder;

  private record Piece(org.apache.hadoop.fs.Path file, long bytes) implements InputItem {}

  /** Each task lets the early loading go first, and answers with the table that it got. */
  static final class Asking extends ItemMapper<Piece> {
    Asking() {
      super(Piece.class);
    }

    @Override
    protected Worker<Piece> start(Task task, Shuffle shuffle) throws IOException {
      assertThatCode(() -> assertThat(BEGUN.tryAcquire(1, TimeUnit.MINUTES)).isTrue())
          .doesNotThrowAnyException();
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

  private List<String> tablesOfTwoTasks(IOSupplier<?> early) throws IOException {
    MapReduceJob job =
        new MapReduceJob(
            "test",
            "",
            Asking.class,
            List.of(List.of(), List.of()),
            null,
            List.of(),
            new SharedTables.Early(
                1,
                () -> {
                  BEGUN.release(2);
                  return early.get();
                }));
    try (Engine engine = new Engine(new Configuration(), Map.of(), Progress.SILENT)) {
      return engine.run(job, new Attempt(Storage.local(folder), "a")).mapSummaries(String.class);
    }
  }

  @Test
  void tasksGetTheTableThatWasBegunBeforeThem() throws IOException {
    assertThat(tablesOfTwoTasks(() -> "early")).containsExactly("early", "early");
  }

  @Test
  void afterAnEarlyFailureOneTaskLoadsForAll() throws IOException {
    List<String> tables =
        tablesOfTwoTasks(
            () -> {
              throw new OutOfMemoryError();
            });

    assertThat(tables.get(0)).startsWith("by task").isEqualTo(tables.get(1));
  }

  @Test
  void endOfTheJobInterruptsTheLoading() {
    CompletableFuture<Void> begun = new CompletableFuture<>();
    CompletableFuture<Void> interrupted = new CompletableFuture<>();
    try (SharedTables tables = new SharedTables()) {
      tables.loadEarly(
          new SharedTables.Early(
              1,
              () -> {
                begun.complete(null);
                try {
                  new CountDownLatch(1).await();
                } catch (InterruptedException e) {
                  interrupted.complete(null);
                }
                return "never used";
              }));
      assertThat(begun).succeedsWithin(1, TimeUnit.MINUTES);
    }

    assertThat(interrupted).isCompleted();
  }
}
