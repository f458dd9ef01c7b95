package tagjoin.runtime.local;

import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Lets the tasks of a {@link LocalJob} load each table once. */
public final class SharedTables implements Closeable {
  private static final int LONGEST_WAIT_SECONDS = 5;

  private final Map<Integer, Table> byNumber = new ConcurrentHashMap<>();
  private @Nullable ExecutorService loader;

  /** A table that can be loaded with no task, under the number by which tasks will ask for it. */
  public record Early(int number, IOSupplier<?> load) {}

  SharedTables() {}

  /** One table, which the first task that asks for it loads. */
  public static final class Table {
    private @Nullable Object loaded;

    public synchronized <T> T get(Class<T> type, IOSupplier<? extends T> load) throws IOException {
      if (loaded == null) {
        loaded = load.get();
      }
      return type.cast(loaded);
    }
  }

  /**
   * Returns the job's table with this {@code number}. On a cluster, each task gets one of its own.
   */
  public static Table of(Configuration task, int number) throws IOException {
    return LocalJob.of(task).map(job -> job.tables().table(number)).orElseGet(Table::new);
  }

  private Table table(int number) {
    return byNumber.computeIfAbsent(number, unseen -> new Table());
  }

  /**
   * Returns the order in which a task should ask for {@code count} tables. Each task starts with a
   * different one, so that they load in parallel.
   */
  public static int[] turns(int task, int count) {
    return IntStream.range(0, count).map(turn -> (task + turn) % count).toArray();
  }

  /**
   * Starts loading a table on the core that is idle while Hadoop starts the job. If that fails, the
   * first task tries again, and reports the fault as its own.
   */
  public void loadEarly(Early early) {
    Table table = table(early.number());
    loader = Executors.newSingleThreadExecutor();
    Future<?> unused = loader.submit(() -> table.get(Object.class, early.load()));
  }

  /** Drops the tables, and waits for the loader to stop so that a retry has their memory. */
  @Override
  public void close() {
    byNumber.clear();
    if (loader != null) {
      loader.shutdownNow();
      try {
        boolean unused = loader.awaitTermination(LONGEST_WAIT_SECONDS, TimeUnit.SECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
