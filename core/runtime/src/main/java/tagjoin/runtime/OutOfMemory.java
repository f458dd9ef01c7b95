package tagjoin.runtime;

import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * The cause of a failure that less work at a time may avoid, where this process has no {@link
 * OutOfMemoryError} to show for it: a task on YARN had one, or a table is seen not to fit.
 */
public final class OutOfMemory extends Exception {
  private static final long serialVersionUID = 1;

  /** Java's words for a full heap, and a node manager's for a container that it ended. */
  private static final Pattern DIAGNOSTICS =
      Pattern.compile(
          "OutOfMemoryError|Java heap space|GC overhead limit|beyond (physical|the 'PHYSICAL')"
              + " memory");

  /** Whether a failure came from either. */
  public static boolean caused(Throwable failure) {
    return ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0
        || ExceptionUtils.indexOfType(failure, OutOfMemory.class) >= 0;
  }

  static boolean isNamedIn(String taskDiagnostics) {
    return DIAGNOSTICS.matcher(taskDiagnostics).find();
  }
}
