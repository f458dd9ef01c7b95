package tagjoin.data.text;

import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates for which no pattern is declared, such as 2026-01-31, 20260131 or 31 Jan 2026. It
 * takes only layouts in which day and month cannot be confused.
 */
public final class Dates {
  /** Exports often write a date with a time of midnight. */
  private static final String MIDNIGHT = "(?:[ T]0?0:00(?::00(?:\\.0+)?)?Z?)?";

  private static final String YEAR = "(?<year>\\d{4})";
  private static final String DAY = "(?<day>\\d{1,2})";
  private static final String NAME = "(?<month>[a-z]{3,9})";
  private static final String ORDINAL = "(?:st|nd|rd|th)?";
  private static final List<Pattern> LAYOUTS =
      Stream.of(
              YEAR + "([-/.])(?<month>\\d{1,2})\\2" + DAY,
              YEAR + "(?<month>\\d{2})(?<day>\\d{2})",
              YEAR + "年(?<month>\\d{1,2})月" + DAY + "日",
              YEAR + "[-/. ]?" + NAME + "[-/. ]{0,2}" + DAY,
              DAY + ORDINAL + "[-/. ]{0,2}" + NAME + "[-/., ]{0,3}" + YEAR,
              NAME + "[-/. ]{0,2}" + DAY + ORDINAL + "[-/., ]{1,2}" + YEAR)
          .map(layout -> Pattern.compile(layout + MIDNIGHT, Pattern.CASE_INSENSITIVE))
          .toList();

  /** No date that {@link #read} takes has fewer characters. */
  public static final int SHORTEST = "2024-1-1".length();

  private Dates() {}

  /** A year-first date or one with an English month name, else null. */
  public static @Nullable LocalDate read(String text) {
    if (text.length() < SHORTEST) {
      return null;
    }
    for (Pattern layout : LAYOUTS) {
      Matcher date = layout.matcher(text);
      if (date.matches()) {
        int year = Integer.parseInt(date.group("year"));
        int month = month(date.group("month"));
        int day = Integer.parseInt(date.group("day"));
        boolean real = month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day);
        return real ? LocalDate.of(year, month, day) : null;
      }
    }
    return null;
  }

  /** Whether the text is laid out as {@link #read} wants, even if the calendar has no such day. */
  public static boolean hasAKnownShape(String text) {
    return LAYOUTS.stream().anyMatch(layout -> layout.matcher(text).matches());
  }

  private static int month(String text) {
    if (text.charAt(0) <= '9') {
      return Integer.parseInt(text);
    }
    String start = text.toUpperCase(Locale.ROOT);
    for (Month month : Month.values()) {
      if (month.name().startsWith(start)) {
        return month.getValue();
      }
    }
    return 0;
  }
}
