package tagjoin.core.key;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dates. Without a pattern it takes only forms in which day and month cannot be confused. */
public final class Dates {
  /** Exports often write a date as a time of day zero. */
  private static final String MIDNIGHT = "(?:[ T]0?0:00(?::00(?:\\.0+)?)?Z?)?";

  private static final String YEAR = "(?<year>\\d{4})";
  private static final String DAY = "(?<day>\\d{1,2})";
  private static final String NAME = "(?<month>[a-z]{3,9})";
  private static final String ORDINAL = "(?:st|nd|rd|th)?";
  private static final List<Pattern> FORMS =
      Stream.of(
              YEAR + "([-/.])(?<month>\\d{1,2})\\2" + DAY,
              YEAR + "(?<month>\\d{2})(?<day>\\d{2})",
              YEAR + "年(?<month>\\d{1,2})月" + DAY + "日",
              YEAR + "[-/. ]?" + NAME + "[-/. ]{0,2}" + DAY,
              DAY + ORDINAL + "[-/. ]{0,2}" + NAME + "[-/., ]{0,3}" + YEAR,
              NAME + "[-/. ]{0,2}" + DAY + ORDINAL + "[-/., ]{1,2}" + YEAR)
          .map(form -> Pattern.compile(form + MIDNIGHT, Pattern.CASE_INSENSITIVE))
          .toList();

  private static final int SHORTEST = "2024-1-1".length();

  private Dates() {}

  /** A year-first date or one with an English month name, else null. */
  public static @Nullable LocalDate read(String text) {
    if (text.length() < SHORTEST) {
      return null;
    }
    for (Pattern form : FORMS) {
      Matcher date = form.matcher(text);
      if (date.matches()) {
        int year = Integer.parseInt(date.group("year"));
        int month = month(date.group("month"));
        int day = Integer.parseInt(date.group("day"));
        boolean real =
            month >= 1
                && month <= 12
                && day >= 1
                && day <= LocalDate.of(year, month, 1).lengthOfMonth();
        return real ? LocalDate.of(year, month, day) : null;
      }
    }
    return null;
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

  static @Nullable LocalDate read(String text, DateTimeFormatter pattern) {
    try {
      return LocalDate.parse(text, pattern);
    } catch (DateTimeParseException noDate) {
      return null;
    }
  }

  static DateTimeFormatter formatter(String pattern) {
    // Between separators, dd and MM also take one digit, as spreadsheets drop the zero.
    String lenient = pattern.replaceAll("(?<![A-Za-z])([dM])\\1(?![A-Za-z])", "$1");
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(lenient)
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** Whether a date survives the pattern. That rules out the classic slips mm, DD and YYYY. */
  public static boolean isPattern(String pattern) {
    ZonedDateTime sample = LocalDate.of(2031, 11, 23).atStartOfDay(ZoneOffset.UTC);
    try {
      DateTimeFormatter formatter = formatter(pattern);
      return !pattern.matches(".*(D.*M|M.*D).*")
          && sample.toLocalDate().equals(read(formatter.format(sample), formatter));
    } catch (IllegalArgumentException | DateTimeException invalid) {
      return false;
    }
  }
}
