package tagjoin.spec;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code within} of a compared column: an amount, or a percentage of the larger magnitude. */
public record Tolerance(BigDecimal amount, boolean percent) {
  private static final Pattern WRITTEN =
      Pattern.compile("(\\d{0,38}\\.?\\d{1,38}(?:[eE]-?\\d{1,2})?) ?(%?)");

  public static Optional<Tolerance> parse(String text) {
    return Optional.of(WRITTEN.matcher(text))
        .filter(Matcher::matches)
        .map(found -> new Tolerance(new BigDecimal(found.group(1)), !found.group(2).isEmpty()));
  }

  public boolean allows(BigDecimal left, BigDecimal right) {
    BigDecimal most =
        percent ? left.abs().max(right.abs()).multiply(amount).movePointLeft(2) : amount;
    return left.subtract(right).abs().compareTo(most) <= 0;
  }

  @Override
  public String toString() {
    return amount.toPlainString() + (percent ? "%" : "");
  }
}
