package tagjoin.runtime.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tagjoin.common.message.JobKilled;
import tagjoin.data.bytes.Bytes;
import tagjoin.runtime.Engine;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.Progress;
import tagjoin.runtime.shuffle.Shuffle;
import tagjoin.runtime.task.GroupReducer;
import tagjoin.runtime.task.InputItem;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.Task;
import tagjoin.storage.Attempt;
import tagjoin.storage.Storage;

class LocalJobTest {
  private static final AtomicReference<LocalJob> SEEN = new AtomicReference<>();

  private final Configuration settings = new Configuration(false);

  @Test
  void taskFindsItsJobUntilThatHasEnded() throws IOException {
    try (LocalJob job = new LocalJob(settings, 1)) {
      assertThat(LocalJob.of(new Configuration(settings))).containsSame(job);
    }

    assertThatThrownBy(() -> LocalJob.of(settings)).isInstanceOf(JobKilled.class);
  }

  @Test
  void taskOnAClusterHasNone() throws IOException {
    assertThat(LocalJob.of(settings)).isEmpty();
  }

  @Test
  void waitEndsOnlyWithTheLastTask(@TempDir Path folder) throws IOException {
    MapReduceJob job =
        new MapReduceJob(
            "test",
            "",
            Silent.class,
            List.of(List.of(), List.of()),
            new MapReduceJob.Reduce(Last.class, 1, 0),
            List.of());
    try (Engine engine = new Engine(new Configuration(), Map.of(), Progress.SILENT)) {
      assertThat(
              engine
                  .run(job, new Attempt(Storage.local(folder), "a"))
                  .reduceSummaries(Boolean.class))
          .containsExactly(false);
    }

    assertThat(hasEnded(SEEN.get())).isTrue();
  }

  private record Piece(org.apache.hadoop.fs.Path file, long bytes) implements InputItem {}

  static final class Silent extends ItemMapper<Piece> {
    Silent() {
      super(Piece.class);
    }

    @Override
    protected ItemMapper.Worker<Piece> start(Task task, Shuffle shuffle) {
      return new ItemMapper.Worker<>() {
        @Override
        public void accept(Piece piece) {}

        @Override
        public String finish() {
          return "";
        }
      };
    }
  }

  /** Answers whether the driver takes all tasks for ended while it runs. */
  static final class Last extends GroupReducer {
    @Override
    protected GroupReducer.Worker start(Task task) throws IOException {
      LocalJob job = LocalJob.of(task.conf()).orElseThrow();
      SEEN.set(job);
      return new GroupReducer.Worker() {
        @Override
        public void accept(int tag, Bytes value) {}

        @Override
        public void endGroup() {}

        @Override
        public Boolean finish() {
          return hasEnded(job);
        }
      };
    }
  }

  private static boolean hasEnded(LocalJob job) {
    try {
      return job.awaitTasks(0);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
