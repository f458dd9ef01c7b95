package tagjoin.api;

import org.apache.commons.io.function.IOSupplier;
import tagjoin.common.message.TagjoinException;

/** Thrown by whatever does not return a {@link RunResult}. A run itself never throws it. */
public final class ProblemException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final TagjoinException explained;

  private ProblemException(TagjoinException explained) {
    super(explained.getMessage(), explained);
    this.explained = explained;
  }

  /** What went wrong. */
  public Problem problem() {
    return Problem.of(explained.code(), null, explained.message());
  }

  static <T> T guarding(IOSupplier<T> work) {
    return TagjoinException.explaining(
        work,
        failure -> {
          throw new ProblemException(failure);
        });
  }
}
