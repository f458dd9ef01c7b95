package tagjoin.data.type;

import java.time.Month;
import java.time.Year;
import java.util.stream.LongStream;
import tagjoin.data.bytes.Digits;

/**
 * Parses the commonest spellings straight from bytes: "-12.50", "2026-01-31" and "2026-01-31
 * 14:05:00.25". For any other spelling it returns {@link #NONE} or false, and the caller falls back
 * to {@link ValueCodec}.
 */
public final class FastValueParser {
  public static final long NONE = Long.MIN_VALUE;
  static final int SECONDS_PER_DAY = 86_400;

  static final int DATE = "yyyy-mm-dd".length();
  private static final int WITH_TIME = "yyyy-mm-dd hh:mm:ss".length();
  private static final int DAY_OF_1970 = 719_469;
  static final int NANO_DIGITS = 9;
  private static final int MICRO_DIGITS = 6;
  static final long[] TENS =
      LongStream.iterate(1, ten -> 10 * ten).limit(Digits.MOST + 1).toArray();

  private static final DigitMask YEAR_AND_MONTH = DigitMask.of("0000-00-");
  private static final DigitMask MONTH_AND_DAY = DigitMask.of("00-00-00");
  private static final DigitMask TIME = DigitMask.of("00:00:00");

  private FastValueParser() {}

  /** True only if the value, which is not null, fits the type. */
  public static boolean surelyFits(ColumnType type, byte[] bytes, int start, int end) {
    if (type.notation() != null) {
      return false;
    }
    if (type.kind() == ColumnType.Kind.DECIMAL
        || (type.kind() == ColumnType.Kind.INTEGER && type.precision() == Long.SIZE)) {
      int fraction = fractionDigits(bytes, start, end, type.scale());
      long number = scaled(bytes, start, end, fraction);
      return number != NONE
          && Math.abs(number)
              < TENS[Math.min(Digits.MOST, type.precision() - type.scale() + fraction)];
    }
    if (type.kind() == ColumnType.Kind.DATE) {
      return epochDay(bytes, start, end) != NONE;
    }
    return type.kind() == ColumnType.Kind.TIMESTAMP
        && type.scale() == MICRO_DIGITS
        && end - start <= WITH_TIME + 1 + MICRO_DIGITS
        && epochSecond(bytes, start, end) != NONE;
  }

  /**
   * The number of digits after the point. It is zero if there are more than {@code most}, and the
   * caller then rejects the point as a bad digit.
   */
  private static int fractionDigits(byte[] bytes, int start, int end, int most) {
    for (int count = Math.min(most, end - start - 2); count > 0; count--) {
      if (bytes[end - count - 1] == '.') {
        return count;
      }
    }
    return 0;
  }

  /**
   * The number times ten to the {@code scale}, or {@link #NONE} unless that is a whole number of at
   * most 18 digits.
   */
  static long scaled(byte[] bytes, int start, int end, int scale) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int fraction = fractionDigits(bytes, first, end, scale);
    int point = fraction == 0 ? end : end - fraction - 1;
    if (point == first || point - first + scale > Digits.MOST) {
      return NONE;
    }
    long whole = Digits.read(bytes, first, point);
    long rest = Digits.read(bytes, end - fraction, end);
    long number = whole * TENS[scale] + rest * TENS[scale - fraction];
    return (whole | rest) < 0 ? NONE : first > start ? -number : number;
  }

  /** The days since 1970 of a date such as "2026-01-31", or {@link #NONE} for any other value. */
  public static long epochDay(byte[] bytes, int start, int end) {
    return end - start == DATE ? dateAt(bytes, start) : NONE;
  }

  /** The seconds since 1970 of a date or of a timestamp without a zone, or {@link #NONE}. */
  static long epochSecond(byte[] bytes, int start, int end) {
    long day = end - start < DATE ? NONE : dateAt(bytes, start);
    int second = end - start == DATE ? 0 : secondOfDay(bytes, start, end);
    return day == NONE || second < 0 ? NONE : day * SECONDS_PER_DAY + second;
  }

  private static long dateAt(byte[] bytes, int start) {
    long yearAndMonth = YEAR_AND_MONTH.pairs(bytes, start);
    long monthAndDay = MONTH_AND_DAY.pairs(bytes, start + 2);
    int year = 100 * DigitMask.at(yearAndMonth, 0) + DigitMask.at(yearAndMonth, 2);
    int month = DigitMask.at(monthAndDay, 3);
    int day = DigitMask.at(monthAndDay, 6);
    if ((yearAndMonth | monthAndDay) < 0
        || year < 1
        || month < 1
        || month > 12
        || day < 1
        || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
      return NONE;
    }
    return daysSince1970(year, month, day);
  }

  /** Counts years from March, which puts the leap day last and gives every five months 153 days. */
  private static int daysSince1970(int year, int month, int day) {
    int years = month > 2 ? year : year - 1;
    int months = month > 2 ? month - 3 : month + 9;
    return 365 * years
        + years / 4
        - years / 100
        + years / 400
        + (153 * months + 2) / 5
        + day
        - DAY_OF_1970;
  }

  private static int secondOfDay(byte[] bytes, int start, int end) {
    if (end - start < WITH_TIME
        || (bytes[start + DATE] != ' ' && bytes[start + DATE] != 'T')
        || nano(bytes, start, end) < 0) {
      return -1;
    }
    long time = TIME.pairs(bytes, start + DATE + 1);
    int hour = DigitMask.at(time, 0);
    int minute = DigitMask.at(time, 3);
    int second = DigitMask.at(time, 6);
    return time < 0 || hour > 23 || minute > 59 || second > 59
        ? -1
        : (hour * 60 + minute) * 60 + second;
  }

  /**
   * The nanoseconds of a value that has an {@link #epochSecond}. Negative if its fraction is
   * malformed.
   */
  static long nano(byte[] bytes, int start, int end) {
    int count = end - start - WITH_TIME - 1;
    if (count < 0) {
      return 0;
    }
    return count == 0 || count > NANO_DIGITS || bytes[start + WITH_TIME] != '.'
        ? -1
        : Digits.read(bytes, end - count, end) * TENS[NANO_DIGITS - count];
  }
}
