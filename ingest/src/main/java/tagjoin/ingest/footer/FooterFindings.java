package tagjoin.ingest.footer;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tagjoin.plan.result.RecordMessage;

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

  /**
   * A count or a sum that a footer states.
   *
   * @param column the one whose sum it is, or null for a count
   * @param more how much greater than the rows a count is meant to be
   */
  public record Claim(long origin, @Nullable String column, long more, String written) {}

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
    later.sums.forEach(this::addTo);
    magnitudes.putAll(later.magnitudes);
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
