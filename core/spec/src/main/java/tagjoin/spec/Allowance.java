package tagjoin.spec;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How many rows a check lets through: a count, or a percentage of all rows. */
public record Allowance(BigDecimal amount, boolean percent) {
  public static final Allowance NONE = new Allowance(BigDecimal.ZERO, false);
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);
  private static final Pattern PERCENT = Pattern.compile("(\\d{1,3}(?:\\.\\d{1,18})?) ?%");

  public static Optional<Allowance> parse(String text) {
    Matcher percent = PERCENT.matcher(text);
    if (percent.matches()) {
      return Optional.of(new Allowance(new BigDecimal(percent.group(1)), true))
          .filter(percentage -> percentage.amount.compareTo(HUNDRED) <= 0);
    }
    return text.matches("\\d{1,18}")
        ? Optional.of(new Allowance(new BigDecimal(text), false))
        : Optional.empty();
  }

  public boolean allows(long rows, long outOf) {
    BigDecimal most = percent ? amount.multiply(BigDecimal.valueOf(outOf, 2)) : amount;
    return BigDecimal.valueOf(rows).compareTo(most) <= 0;
  }

  /**
   * Formats {@code rows} as a percentage, as in " (10.9%)", or returns "" if the limit is a count
   * or there are no rows. It uses as many digits as it takes to show which side of the limit the
   * value is on.
   */
  public String shareOf(long rows, long outOf) {
    if (!percent || rows == 0) {
      return "";
    }
    boolean allowed = allows(rows, outOf);
    for (int digits = 1; ; digits++) {
      BigDecimal percentage =
          BigDecimal.valueOf(rows)
              .multiply(HUNDRED)
              .divide(BigDecimal.valueOf(outOf), digits, RoundingMode.HALF_UP);
      if (percentage.signum() > 0 && (percentage.compareTo(amount) <= 0) == allowed) {
        return " (" + percentage.stripTrailingZeros().toPlainString() + "%)";
      }
    }
  }

  @Override
  public String toString() {
    return amount.toPlainString() + (percent ? "%" : "");
  }
}
