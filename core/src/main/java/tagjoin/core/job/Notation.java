package tagjoin.core.job;

import org.jspecify.annotations.Nullable;

/**
 * How one side writes its keys.
 *
 * @param pattern a {@link java.time.format.DateTimeFormatter} pattern
 * @param thousands the mark between groups of digits, if there is one
 */
public record Notation(@Nullable String pattern, char decimal, @Nullable Character thousands) {
  public static final Notation PLAIN = new Notation(null, '.', null);
}
