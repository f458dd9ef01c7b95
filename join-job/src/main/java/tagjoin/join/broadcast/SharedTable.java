package tagjoin.join.broadcast;

import java.io.IOException;
import java.lang.ref.WeakReference;
import org.apache.commons.io.function.IOSupplier;

/** Lets the tasks of one job that run in one process load its right table once. */
final class SharedTable {
  private static String loadedFor = "";

  /** Weak, so that the memory is free for the next job once no task holds the table. */
  private static WeakReference<Object> loaded = new WeakReference<>(null);

  private SharedTable() {}

  static synchronized <T> T of(String jobId, Class<T> type, IOSupplier<T> load) throws IOException {
    Object table = loadedFor.equals(jobId) ? loaded.get() : null;
    if (table == null) {
      table = load.get();
      loaded = new WeakReference<>(table);
      loadedFor = jobId;
    }
    return type.cast(table);
  }
}
