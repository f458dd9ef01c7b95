package tagjoin.runtime.local;

import java.io.Closeable;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import tagjoin.common.message.JobKilled;

/**
 * What the driver and the tasks of one job share, if they all run in this process. Close it when
 * the job has ended.
 */
public final class LocalJob implements Closeable {
  private static final String NAME = "tagjoin.local.job";
  private static final Map<String, LocalJob> OPEN = new ConcurrentHashMap<>();

  private final String name = UUID.randomUUID().toString();
  private final SharedTables tables = new SharedTables();
  private final InMemoryShuffle shuffle = new InMemoryShuffle();
  private final CountDownLatch tasksLeft;

  /**
   * Registers a job, and puts its name in the settings so that tasks find it. Call it before
   * submitting.
   */
  public LocalJob(Configuration job, int tasks) {
    this.tasksLeft = new CountDownLatch(tasks);
    job.set(NAME, name);
    OPEN.put(name, this);
  }

  /** Returns the job that a task belongs to, or nothing on a cluster. */
  public static Optional<LocalJob> of(Configuration task) throws JobKilled {
    String name = task.get(NAME);
    return name == null
        ? Optional.empty()
        : Optional.of(Optional.ofNullable(OPEN.get(name)).orElseThrow(JobKilled::new));
  }

  public SharedTables tables() {
    return tables;
  }

  InMemoryShuffle shuffle() {
    return shuffle;
  }

  public void taskEnded() {
    tasksLeft.countDown();
  }

  /**
   * Waits up to {@code millis}, and returns whether all tasks have ended. Hadoop then only has to
   * commit their files.
   */
  public boolean awaitTasks(long millis) throws InterruptedException {
    return tasksLeft.await(millis, TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    OPEN.remove(name);
    shuffle.clear();
    tables.clear();
  }
}
