package tagjoin.core.text;

import org.jspecify.annotations.Nullable;

/**
 * How a key or a typed column writes its dates or numbers.
 *
 * @param pattern a {@link java.time.format.DateTimeFormatter} pattern
 * @param firstYear the first of the hundred years that the pattern's two-digit year can mean
 * @param thousands the mark between groups of digits, if there is one
 */
public record Notation(
    @Nullable String pattern,
    @Nullable Integer firstYear,
    char decimal,
    @Nullable Character thousands) {
  public static final Notation PLAIN = ofNumbers('.', null);

  /** A plain number in this notation, for formats whose numbers have none of their own. */
  public String write(String plainNumber) {
    return plainNumber.replace('.', decimal);
  }

  public static Notation ofNumbers(char decimal, @Nullable Character thousands) {
    return new Notation(null, null, decimal, thousands);
  }
}
