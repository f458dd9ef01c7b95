package tagjoin.common.message;

import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.util.function.Function;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * A failure with an exit code and a message for the user. The command line prints it without a
 * stack trace.
 */
public final class TagjoinException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ExitCode exit;
  private final Message message;
  private ErrorCode code;

  public TagjoinException(ExitCode exit, Message message) {
    super(message.text());
    this.exit = exit;
    this.message = message;
    this.code = ErrorCode.defaultFor(exit);
  }

  @FormatMethod
  public static TagjoinException broken(String format, Object... args) {
    return new TagjoinException(ExitCode.BROKEN, Message.of(format, args));
  }

  @FormatMethod
  public static TagjoinException wrongJob(String format, Object... args) {
    return new TagjoinException(ExitCode.WRONG_JOB, Message.of(format, args));
  }

  @FormatMethod
  public static TagjoinException unfitData(String format, Object... args) {
    return new TagjoinException(ExitCode.UNFIT_DATA, Message.of(format, args));
  }

  /**
   * Converts any failure. Libraries wrap our exceptions, so one of ours among the causes is
   * returned as it is.
   */
  public static TagjoinException from(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof TagjoinException explained) {
        return explained;
      }
    }
    boolean outOfMemory = ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0;
    return broken("%s", Causes.asMessage(failure))
        .because(failure)
        .coded(outOfMemory ? ErrorCode.OUT_OF_MEMORY : ErrorCode.SYSTEM_ERROR);
  }

  /**
   * Runs {@code work}. If that throws, converts the failure with {@link #from} and passes it to
   * {@code failed}.
   */
  public static <T> T explaining(IOSupplier<T> work, Function<TagjoinException, T> failed) {
    try {
      return work.get();
    } catch (IOException
        | RuntimeException
        | OutOfMemoryError
        | LinkageError
        | InternalError failure) {
      return failed.apply(from(failure));
    }
  }

  /** Names the cause more exactly than the exit code does. */
  public TagjoinException coded(ErrorCode exact) {
    code = exact;
    return this;
  }

  public ErrorCode code() {
    return code;
  }

  public TagjoinException because(Throwable cause) {
    initCause(cause);
    return this;
  }

  /** See {@link Message#about}. */
  public TagjoinException about(String table) {
    TagjoinException named = new TagjoinException(exit, message.about(table)).coded(code);
    named.setStackTrace(getStackTrace());
    Throwable cause = getCause();
    return cause == null ? named : named.because(cause);
  }

  public ExitCode exit() {
    return exit;
  }

  public Message message() {
    return message;
  }
}
