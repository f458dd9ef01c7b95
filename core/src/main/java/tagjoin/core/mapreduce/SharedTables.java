package tagjoin.core.mapreduce;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.mapreduce.JobID;
import org.jspecify.annotations.Nullable;

/** Lets the tasks of one job that run in one process load each table once. */
public final class SharedTables {
  private static final Map<String, Map<Integer, Held>> BY_JOB = new ConcurrentHashMap<>();

  private SharedTables() {}

  private static final class Held {
    private @Nullable Object table;

    synchronized Object get(IOSupplier<?> load) throws IOException {
      if (table == null) {
        table = load.get();
      }
      return table;
    }
  }

  /** {@code number} tells the job's tables apart. */
  public static <T> T of(Task task, int number, Class<T> type, IOSupplier<T> load)
      throws IOException {
    Map<Integer, Held> tables =
        BY_JOB.computeIfAbsent(task.jobId(), job -> new ConcurrentHashMap<>());
    return type.cast(tables.computeIfAbsent(number, unseen -> new Held()).get(load));
  }

  /**
   * The order in which a task best asks for {@code count} tables. Each starts at another, so they
   * load side by side.
   */
  public static int[] turns(Task task, int count) {
    return IntStream.range(0, count).map(turn -> (task.number() + turn) % count).toArray();
  }

  /** Call it once the job has ended. */
  static void release(JobID job) {
    BY_JOB.remove(job.toString());
  }
}
