package tagjoin.data.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a key or a typed column writes its dates or numbers.
 *
 * @param pattern a {@link java.time.format.DateTimeFormatter} pattern
 * @param firstYear the first of the hundred years that the pattern's two-digit year can mean
 * @param thousands the mark between groups of digits, if there is one
 * @param zones null if the column declares no zone and no abbreviation
 * @param truncatesFraction true under "fraction: truncate", and otherwise null
 * @param currency the marks that may stand beside a number, such as "$"; null if there are none
 */
public record Notation(
    @Nullable String pattern,
    @Nullable Integer firstYear,
    char decimal,
    @Nullable Character thousands,
    @Nullable TimeZones zones,
    @Nullable Boolean truncatesFraction,
    @Nullable List<String> currency) {
  public static final Notation PLAIN = ofNumbers('.', null);

  public Notation(
      @Nullable String pattern,
      @Nullable Integer firstYear,
      char decimal,
      @Nullable Character thousands) {
    this(pattern, firstYear, decimal, thousands, null, null, null);
  }

  public TimeZones timeZones() {
    return zones == null ? TimeZones.NONE : zones;
  }

  public Notation withZones(TimeZones other) {
    TimeZones declared = other.equals(TimeZones.NONE) ? null : other;
    return new Notation(
        pattern, firstYear, decimal, thousands, declared, truncatesFraction, currency);
  }

  public Notation truncatingFraction() {
    return new Notation(pattern, firstYear, decimal, thousands, zones, true, currency);
  }

  public List<String> currencyMarks() {
    return currency == null ? List.of() : currency;
  }

  public Notation withCurrency(List<String> marks) {
    return new Notation(
        pattern,
        firstYear,
        decimal,
        thousands,
        zones,
        truncatesFraction,
        marks.isEmpty() ? null : List.copyOf(marks));
  }

  /**
   * Writes a plain number with this decimal mark, for file formats whose numbers have no notation
   * of their own.
   */
  public String write(String plainNumber) {
    return plainNumber.replace('.', decimal);
  }

  public static Notation ofNumbers(char decimal, @Nullable Character thousands) {
    return new Notation(null, null, decimal, thousands);
  }
}
