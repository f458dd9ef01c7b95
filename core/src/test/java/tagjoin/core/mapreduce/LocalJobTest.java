package tagjoin.core.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import tagjoin.core.storage.JobKilled;

class LocalJobTest {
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
  void waitEndsOnlyWithTheLastTask() throws InterruptedException {
    try (LocalJob job = new LocalJob(settings, 2)) {
      job.taskEnded();
      assertThat(job.awaitTasks(0)).isFalse();

      job.taskEnded();
      assertThat(job.awaitTasks(0)).isTrue();
    }
  }
}
