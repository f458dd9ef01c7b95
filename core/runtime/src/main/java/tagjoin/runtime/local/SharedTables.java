package tagjoin.runtime.local;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Lets the tasks of a {@link LocalJob} load each table once. */
public final class SharedTables {

  private final Map<Integer, Table> byNumber = new ConcurrentHashMap<>();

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

  /** Drops the tables, so that the next job or a retry has their memory. */
  void clear() {
    byNumber.clear();
  }
}
