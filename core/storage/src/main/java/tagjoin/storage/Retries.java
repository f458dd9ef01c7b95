package tagjoin.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import tagjoin.common.message.Causes;

/** Retries a read after a transient error of a file system, such as a dropped connection. */
public final class Retries {
  private static final List<Integer> PAUSES_MILLIS = List.of(100, 1000);

  /** Thrown when every try has failed. Its message includes the last cause. */
  private static final class RetriesExhausted extends IOException {
    private static final long serialVersionUID = 1;

    RetriesExhausted(Path path, IOException last) {
      super(
          String.format(
              Locale.ROOT,
              "%s could not be read in %d tries (%s). Run again when its file system has"
                  + " recovered.",
              Storage.show(path),
              PAUSES_MILLIS.size() + 1,
              Causes.asMessage(last).withoutValues()));
      addSuppressed(last);
    }
  }

  private Retries() {}

  public static <T> T reading(Path path, IOSupplier<T> step) throws IOException {
    for (int failures = 0; ; failures++) {
      try {
        return step.get();
      } catch (IOException e) {
        if (isFinal(e)) {
          throw e;
        }
        if (failures == PAUSES_MILLIS.size()) {
          throw new RetriesExhausted(path, e);
        }
        pause(PAUSES_MILLIS.get(failures));
      }
    }
  }

  /**
   * Whether the failure is permanent: a missing file, a denied permission, an interrupt, or retries
   * that ran out. The caller should neither retry it nor report it as damaged data.
   */
  public static boolean isFinal(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .anyMatch(
            cause ->
                cause instanceof RetriesExhausted
                    || cause instanceof FileNotFoundException
                    || cause instanceof AccessControlException
                    || cause instanceof AccessDeniedException
                    || (cause instanceof InterruptedIOException
                        && Thread.currentThread().isInterrupted()));
  }

  /** Sleeps. An interrupt throws the same exception as it would during a read. */
  public static void pause(long millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
