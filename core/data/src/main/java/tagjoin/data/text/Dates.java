package tagjoin.data.text;

import java.time.LocalDate;
import java.time.Month;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates for which no pattern is declared. It takes only layouts in which day and month cannot
 * be confused:
 *
 * <pre>
 * the year first    2026-01-31, 2026/1/31, 20260131, 2026年1月31日, 2026 Jan 31
 * the day first     31 Jan 2026, 31-JAN-2026, 31st January, 2026
 * the month first   Jan 31 2026, January 31st, 2026
 * </pre>
 */
public final class Dates {
  private static final String[] MONTHS =
      Arrays.stream(Month.values())
          .map(month -> month.name().toLowerCase(Locale.ROOT))
          .toArray(String[]::new);
  private static final String SEPARATORS = "-/. ";
  private static final String BEFORE_THE_YEAR = "-/., ";
  private static final int YEAR_DIGITS = 4;
  private static final int SHORTEST_NAME = "may".length();
  private static final int LONGEST_NAME = "september".length();

  private Dates() {}

  /** A date in one of the layouts, which a time of midnight may follow. Otherwise null. */
  public static @Nullable LocalDate read(String text) {
    DateFields date = new DateFields();
    return readWhole(Cursor.of(text), date) && date.exist() ? date.date() : null;
  }

  /** Whether the text is laid out as {@link #read} wants, even if the calendar has no such day. */
  public static boolean hasAKnownShape(String text) {
    return readWhole(Cursor.of(text), new DateFields());
  }

  /** Reads a date that is all of the text, but for a time of midnight, which exports often add. */
  static boolean readWhole(Cursor in, DateFields into) {
    return read(in, into) && endsAtMidnight(in);
  }

  /** Whether the rest of the text is empty, or a time such as " 00:00" or "T00:00:00.000Z". */
  static boolean endsAtMidnight(Cursor in) {
    if (in.isAtEnd()) {
      return true;
    }
    boolean midnight =
        in.skipAny(" Tt", 1) == 1
            && in.number(1, 2) == 0
            && in.skip(':')
            && in.number(2, 2) == 0
            && (!in.skip(':')
                || (in.number(2, 2) == 0
                    && (!in.skip('.') || in.skipAny("0", Integer.MAX_VALUE) > 0)));
    in.skipAny("Zz", 1);
    return midnight && in.isAtEnd();
  }

  /** Reads the date at the start of the text. A name that is no month's gives month 0. */
  static boolean read(Cursor in, DateFields into) {
    into.clearTime();
    if (readYear(in, into)) {
      return readAfterTheYear(in, into);
    }
    return in.isAtDigit() ? readDayFirst(in, into) : readMonthFirst(in, into);
  }

  private static boolean readAfterTheYear(Cursor in, DateFields into) {
    if (in.isAtDigit()) {
      return readMonth(in, 2, into) && readDay(in, 2, into);
    }
    if (in.skip('年')) {
      return readMonth(in, 1, into) && in.skip('月') && readDay(in, 1, into) && in.skip('日');
    }
    char separator = (char) in.peek();
    if (in.skipAny(SEPARATORS, 1) == 1 && separator != ' ' && in.isAtDigit()) {
      return readMonth(in, 1, into) && in.skip(separator) && readDay(in, 1, into);
    }
    boolean named = readMonthName(in, into);
    in.skipAny(SEPARATORS, 2);
    return named && readDay(in, 1, into);
  }

  private static boolean readDayFirst(Cursor in, DateFields into) {
    boolean hasDay = readOrdinalDay(in, into);
    in.skipAny(SEPARATORS, 2);
    boolean named = readMonthName(in, into);
    in.skipAny(BEFORE_THE_YEAR, 3);
    return hasDay && named && readYear(in, into);
  }

  private static boolean readMonthFirst(Cursor in, DateFields into) {
    boolean named = readMonthName(in, into);
    in.skipAny(SEPARATORS, 2);
    return named
        && readOrdinalDay(in, into)
        && in.skipAny(BEFORE_THE_YEAR, 2) > 0
        && readYear(in, into);
  }

  private static boolean readYear(Cursor in, DateFields into) {
    into.year = in.number(YEAR_DIGITS, YEAR_DIGITS);
    return into.year != Cursor.NONE;
  }

  static boolean readMonth(Cursor in, int leastDigits, DateFields into) {
    into.month = in.number(leastDigits, 2);
    return into.month != Cursor.NONE;
  }

  static boolean readDay(Cursor in, int leastDigits, DateFields into) {
    into.day = in.number(leastDigits, 2);
    return into.day != Cursor.NONE;
  }

  private static boolean readOrdinalDay(Cursor in, DateFields into) {
    if (!readDay(in, 1, into)) {
      return false;
    }
    boolean unused =
        in.skipWord("st") || in.skipWord("nd") || in.skipWord("rd") || in.skipWord("th");
    return true;
  }

  /** Takes the first three letters of an English name, or more of them. */
  private static boolean readMonthName(Cursor in, DateFields into) {
    int start = in.at;
    while (in.isAtLetter() && in.at - start < LONGEST_NAME) {
      in.next();
    }
    if (in.at - start < SHORTEST_NAME) {
      return false;
    }
    into.month = MONTHS.length;
    while (into.month > 0 && !in.startsWord(MONTHS[into.month - 1], start, in.at)) {
      into.month--;
    }
    return true;
  }
}
