package tagjoin.spec;

import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;

/**
 * A join's {@code as_of}. It has at most one of the three ends.
 *
 * @param left the left's time
 * @param from where a right row starts to hold
 */
public record AsOf(
    String left,
    String from,
    @Nullable String before,
    @Nullable String through,
    @Nullable Within within,
    FileLine place) {
  /** How long after its start a row holds. {@code unit} is null for a plain number. */
  public record Within(BigDecimal amount, @Nullable ChronoUnit unit) {}

  /** The right's column of ends, if there is one. */
  public @Nullable String end() {
    return before != null ? before : through;
  }
}
