package tagjoin.core.mapreduce;

import java.io.Closeable;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import tagjoin.core.storage.JobKilled;

/**
 * What the driver and the tasks of one job share, if they all run in this process. Close it when
 * the job has ended.
 */
final class LocalJob implements Closeable {
  private static final String NAME = "tagjoin.local.job";
  private static final Map<String, LocalJob> OPEN = new ConcurrentHashMap<>();

  private final String name = UUID.randomUUID().toString();
  private final SharedTables tables = new SharedTables();
  private final HeldShuffle shuffle = new HeldShuffle();
  private final CountDownLatch tasksLeft;

  /** It leaves its name in the settings of {@code job}, which is yet to be submitted. */
  LocalJob(Configuration job, int tasks) {
    this.tasksLeft = new CountDownLatch(tasks);
    job.set(NAME, name);
    OPEN.put(name, this);
  }

  /** Empty on a cluster. */
  static Optional<LocalJob> of(Configuration task) throws JobKilled {
    String name = task.get(NAME);
    return name == null
        ? Optional.empty()
        : Optional.of(Optional.ofNullable(OPEN.get(name)).orElseThrow(JobKilled::new));
  }

  SharedTables tables() {
    return tables;
  }

  HeldShuffle shuffle() {
    return shuffle;
  }

  void taskEnded() {
    tasksLeft.countDown();
  }

  /**
   * Whether the last task has ended, now or within so long. Hadoop then has only to commit their
   * files.
   */
  boolean awaitTasks(long millis) throws InterruptedException {
    return tasksLeft.await(millis, TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    OPEN.remove(name);
    shuffle.clear();
    tables.close();
  }
}
