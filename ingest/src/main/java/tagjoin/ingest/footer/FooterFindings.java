package tagjoin.ingest.footer;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tagjoin.core.result.Remark;

/** What the chunks of a file found that bears on its footer. Each fills one, and they add up. */
public final class FooterFindings {
  private final Map<String, BigDecimal> sums = new HashMap<>();
  private final Map<String, Long> firstUnreadable = new HashMap<>();
  private @Nullable List<Claim> claims;
  private @Nullable Remark missing;
  private @Nullable Remark undeclared;

  /**
   * A figure in a footer.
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
  public void missing(Remark why) {
    missing = why;
  }

  /**
   * Something looks like a footer that the table does not declare. The one nearest the end has the
   * best advice.
   */
  public void undeclared(Remark what) {
    undeclared = what;
  }

  void addTo(String column, BigDecimal value) {
    sums.merge(column, value, BigDecimal::add);
  }

  void addUnreadable(String column, long origin) {
    firstUnreadable.putIfAbsent(column, origin);
  }

  /** Chunks come in the order of the file. */
  public void add(FooterFindings later) {
    later.sums.forEach(this::addTo);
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

  @Nullable Remark missing() {
    return missing;
  }

  @Nullable Remark undeclared() {
    return undeclared;
  }
}
