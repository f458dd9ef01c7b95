package tagjoin.ingest.footer;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tagjoin.plan.result.RecordMessage;
import tagjoin.spec.Figure;

/**
 * The footer lines and column sums that were found in a file. Each split fills one instance, and
 * the driver merges them for {@link FooterCheck}.
 */
public final class FooterFindings {
  /**
   * The rounding error allowed in a floating-point sum, relative to the sum of the absolute values.
   */
  private static final double NOISE = 1e-13;

  private final Map<String, BigDecimal> sums = new HashMap<>();
  private final Map<String, Double> magnitudes = new HashMap<>();
  private boolean rounded;
  private final Map<String, Long> firstUnreadable = new HashMap<>();
  private @Nullable List<Claim> claims;
  private @Nullable RecordMessage missing;
  private @Nullable RecordMessage undeclared;

  /** What a line of a footer or a control file has in the place of a figure. */
  public record Claim(long origin, Figure figure, String written) {
    /** A count, which may have marks between its thousands. */
    public BigInteger wholeNumber() {
      return new BigInteger(written.replaceAll("\\D", ""));
    }
  }

  /** The declared footer is there, and makes these claims. */
  public void found(List<Claim> claims) {
    this.claims = List.copyOf(claims);
  }

  /** The declared footer is not there. */
  public void missing(RecordMessage why) {
    missing = why;
  }

  /**
   * Something looks like a footer that the table does not declare. The one nearest the end has the
   * best advice.
   */
  public void undeclared(RecordMessage what) {
    undeclared = what;
  }

  /**
   * Notes that the file stores floating-point numbers, so its sums are compared with a tolerance.
   */
  public void hasRoundedNumbers() {
    rounded = true;
  }

  void addTo(String column, BigDecimal value) {
    sums.merge(column, value, BigDecimal::add);
    if (rounded) {
      magnitudes.merge(column, Math.abs(value.doubleValue()), Double::sum);
    }
  }

  boolean addsUpTo(String column, BigDecimal claimed) {
    BigDecimal noise = BigDecimal.valueOf(magnitudes.getOrDefault(column, 0.0) * NOISE);
    return claimed.subtract(sumOf(column)).abs().compareTo(noise) <= 0;
  }

  void addUnreadable(String column, long origin) {
    firstUnreadable.putIfAbsent(column, origin);
  }

  /** Splits come in the order of the file. */
  public void add(FooterFindings later) {
    later.sums.forEach((column, sum) -> sums.merge(column, sum, BigDecimal::add));
    later.magnitudes.forEach((column, size) -> magnitudes.merge(column, size, Double::sum));
    later.firstUnreadable.forEach(this::addUnreadable);
    claims = later.claims;
    missing = later.missing;
    undeclared = later.undeclared == null ? undeclared : later.undeclared;
  }

  BigDecimal sumOf(String column) {
    return sums.getOrDefault(column, BigDecimal.ZERO);
  }

  @Nullable Long firstUnreadable(String column) {
    return firstUnreadable.get(column);
  }

  @Nullable List<Claim> claims() {
    return claims;
  }

  @Nullable RecordMessage missing() {
    return missing;
  }

  @Nullable RecordMessage undeclared() {
    return undeclared;
  }
}
