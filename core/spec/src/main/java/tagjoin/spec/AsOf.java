package tagjoin.spec;

import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;

/**
 * A join's {@code as_of}. Each right row is valid for an interval, which starts at {@code from}. At
 * most one of {@code before}, {@code through} and {@code within} gives its end.
 *
 * @param left the left column with the time to look up
 * @param from the right column with the start of the interval
 * @param before the right column with its exclusive end
 * @param through the right column with its inclusive end
 * @param within how long after its start a row is valid
 */
public record AsOf(
    String left,
    String from,
    @Nullable String before,
    @Nullable String through,
    @Nullable Span within,
    FileLine place) {

  /** The right column with the end of the interval, if there is one. */
  public @Nullable String end() {
    return before != null ? before : through;
  }
}
