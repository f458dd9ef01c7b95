package tagjoin.formats.codec;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Causes;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.storage.Retries;

/** The error for an input file that cannot be unpacked or decoded. */
public final class Damage {
  private Damage() {}

  /**
   * Explains what a library threw at a file. A failure of the file system stays unexplained, so
   * that Hadoop tries the task again.
   */
  public static RuntimeException of(String name, String packing, Exception e) {
    if (Retries.isFinal(e)) {
      return new UncheckedIOException(new IOException(e));
    }
    return ExceptionUtils.indexOfType(e, TagjoinException.class) >= 0
        ? TagjoinException.from(e)
        : TagjoinException.unfitData(
                "%s is cut short or damaged (%s: %s). Fetch it again.",
                name, packing, Message.ofValues(Causes.describe(e)))
            .coded(ErrorCode.DAMAGED_INPUT)
            .because(e);
  }

  /** Runs a step of a library, which may throw all kinds at a damaged file. */
  public static <T extends @Nullable Object> T decoding(
      String name, String packing, IOSupplier<T> step) {
    try {
      return step.get();
    } catch (IOException | RuntimeException e) {
      throw of(name, packing, e);
    }
  }
}
