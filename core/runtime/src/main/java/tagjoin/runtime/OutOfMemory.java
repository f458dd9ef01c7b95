package tagjoin.runtime;

import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.TagjoinException;

/** Recognizes failures for lack of memory, which a retry with less work at a time may avoid. */
public final class OutOfMemory {
  /** Java's words for a full heap, and a node manager's for a container that it ended. */
  private static final Pattern DIAGNOSTICS =
      Pattern.compile(
          "OutOfMemoryError|Java heap space|GC overhead limit|beyond (physical|the 'PHYSICAL')"
              + " memory");

  private OutOfMemory() {}

  public static boolean caused(TagjoinException failure) {
    return failure.code() == ErrorCode.OUT_OF_MEMORY
        || ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0;
  }

  static boolean isNamedIn(String taskDiagnostics) {
    return DIAGNOSTICS.matcher(taskDiagnostics).find();
  }
}
