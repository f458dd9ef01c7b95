package tagjoin.core.mapreduce;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOSupplier;

/** Lets the tasks of one job that run in one process load each table once. */
public final class SharedTables {
  private static final Map<Integer, Held> HELD = new HashMap<>();
  private static String heldFor = "";

  private SharedTables() {}

  private static final class Held {
    /** Weak, so that the memory is free for the next job once no task holds the table. */
    private WeakReference<Object> table = new WeakReference<>(null);

    synchronized Object get(IOSupplier<?> load) throws IOException {
      Object loaded = table.get();
      if (loaded == null) {
        loaded = load.get();
        table = new WeakReference<>(loaded);
      }
      return loaded;
    }
  }

  /** {@code number} tells the job's tables apart. */
  public static <T> T of(Task task, int number, Class<T> type, IOSupplier<T> load)
      throws IOException {
    return type.cast(held(task.jobId(), number).get(load));
  }

  /**
   * The order in which a task best asks for {@code count} tables. Each starts at another, so they
   * load side by side.
   */
  public static int[] turns(Task task, int count) {
    return IntStream.range(0, count).map(turn -> (task.number() + turn) % count).toArray();
  }

  private static synchronized Held held(String job, int number) {
    if (!heldFor.equals(job)) {
      HELD.clear();
      heldFor = job;
    }
    return HELD.computeIfAbsent(number, unseen -> new Held());
  }
}
