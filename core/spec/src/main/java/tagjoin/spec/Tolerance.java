package tagjoin.spec;

import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code within} of a compared column: an amount, a percentage of the larger magnitude, or a
 * time.
 *
 * @param unit null unless it is a time
 */
public record Tolerance(BigDecimal amount, boolean percent, @Nullable ChronoUnit unit) {
  private static final Pattern WRITTEN =
      Pattern.compile("(\\d{0,38}\\.?\\d{1,38}(?:[eE]-?\\d{1,2})?) ?(%?)");

  public static Optional<Tolerance> parse(String text) {
    return Optional.of(WRITTEN.matcher(text))
        .filter(Matcher::matches)
        .map(
            found -> new Tolerance(new BigDecimal(found.group(1)), !found.group(2).isEmpty(), null))
        .or(
            () ->
                Span.parseUnsigned(text)
                    .map(span -> new Tolerance(span.amount(), false, span.unit())));
  }

  public boolean isATime() {
    return unit != null;
  }

  /** For a time, the two are seconds. */
  public boolean allows(BigDecimal left, BigDecimal right) {
    BigDecimal most =
        percent
            ? left.abs().max(right.abs()).multiply(amount).movePointLeft(2)
            : new Span(amount, unit).size();
    return left.subtract(right).abs().compareTo(most) <= 0;
  }

  @Override
  public String toString() {
    return new Span(amount, unit) + (percent ? "%" : "");
  }
}
