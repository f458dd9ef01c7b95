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

  /** {@code number} tells the job's tables apart. On a cluster, each task loads its own. */
  public static Table of(Configuration task, int number) throws IOException {
    return LocalJob.of(task).map(job -> job.tables().held(number)).orElseGet(Table::new);
  }

  private Table held(int number) {
    return byNumber.computeIfAbsent(number, unseen -> new Table());
  }

  /**
   * The order in which a task best asks for {@code count} tables. Each starts at another, so they
   * load side by side.
   */
  public static int[] turns(int task, int count) {
    return IntStream.range(0, count).map(turn -> (task + turn) % count).toArray();
  }

  /**
   * Begins a table on the core that is idle while Hadoop starts the job. If that fails, the first
   * task tries again, and reports the fault as its own.
   */
  public void loadEarly(Early table) {
    Table held = held(table.number());
    loader = Executors.newSingleThreadExecutor();
    Future<?> unused = loader.submit(() -> held.get(Object.class, table.load()));
  }

  /** It waits for the loading to stop, so that a second try has the table's memory. */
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
