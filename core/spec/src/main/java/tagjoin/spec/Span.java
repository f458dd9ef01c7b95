package tagjoin.spec;

import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A distance between two times, such as "-1 day" or "2s", or between two numbers. {@code unit} is
 * null for a plain number.
 */
public record Span(BigDecimal amount, @Nullable ChronoUnit unit) {
  public static final String WANTED =
      "whole days, hours, minutes or seconds, as in 4 days, or a number";

  private static final Pattern WRITTEN =
      Pattern.compile(
          "([-+]?\\d{1,9})"
              + " ?(?:(day|hour|minute|min|second|sec)s?|([dhms]))|[-+]?\\d{1,38}(?:\\.\\d{1,38})?");
  private static final Map<Character, ChronoUnit> UNITS =
      Map.of(
          'd',
          ChronoUnit.DAYS,
          'h',
          ChronoUnit.HOURS,
          'm',
          ChronoUnit.MINUTES,
          's',
          ChronoUnit.SECONDS);

  public static Optional<Span> parse(String text) {
    Matcher found = WRITTEN.matcher(text.toLowerCase(Locale.ROOT));
    if (!found.matches()) {
      return Optional.empty();
    }
    String unit = found.group(2) != null ? found.group(2) : found.group(3);
    return Optional.of(
        unit == null
            ? new Span(new BigDecimal(text), null)
            : new Span(new BigDecimal(found.group(1)), UNITS.get(unit.charAt(0))));
  }

  public static Optional<Span> parseUnsigned(String text) {
    return parse(text).filter(span -> span.amount.signum() >= 0);
  }

  /** The seconds of a time, or the number itself. */
  public BigDecimal size() {
    return unit == null
        ? amount
        : amount.multiply(BigDecimal.valueOf(unit.getDuration().toSeconds()));
  }

  public Span negate() {
    return new Span(amount.negate(), unit);
  }

  /** The sum, in the smaller of the two units. */
  public Span plus(Span other) {
    ChronoUnit smaller =
        unit == null || (other.unit != null && other.unit.compareTo(unit) < 0) ? other.unit : unit;
    return new Span(
        size().add(other.size()).divide(new Span(BigDecimal.ONE, smaller).size()), smaller);
  }

  @Override
  public String toString() {
    String name = unit == null ? "" : " " + unit.name().toLowerCase(Locale.ROOT);
    return amount.toPlainString()
        + (amount.abs().compareTo(BigDecimal.ONE) == 0 ? name.replaceFirst("s$", "") : name);
  }
}
