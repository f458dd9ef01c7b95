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

/** Outlasts a passing error of a file system, such as a dropped connection. */
public final class Retries {
  private static final List<Integer> PAUSES_MILLIS = List.of(100, 1000);

  /** An error that stayed. Its cause is in its message. */
  private static final class Lasting extends IOException {
    private static final long serialVersionUID = 1;

    Lasting(Path path, IOException last) {
      super(
          String.format(
              Locale.ROOT,
              "%s could not be read in %d tries (%s). Run again when its file system is well.",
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
          throw new Lasting(path, e);
        }
        pause(PAUSES_MILLIS.get(failures));
      }
    }
  }

  /**
   * Whether the file system's last word is in this, so that neither another try nor blaming the
   * data is right.
   */
  public static boolean isFinal(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .anyMatch(
            cause ->
                cause instanceof Lasting
                    || cause instanceof FileNotFoundException
                    || cause instanceof AccessControlException
                    || cause instanceof AccessDeniedException
                    || (cause instanceof InterruptedIOException
                        && Thread.currentThread().isInterrupted()));
  }

  /** Sleeps. An interrupt ends it as it would end a read. */
  public static void pause(long millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
