package tagjoin.core.type;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.stream.LongStream;

/**
 * Reads the commonest spellings straight from bytes: "-12.50", "2026-01-31" and "2026-01-31
 * 14:05:00.25". It gives up on any other, and {@link Values} then decides.
 */
public final class PlainValues {
  static final long NONE = Long.MIN_VALUE;
  static final int SECONDS_PER_DAY = 86_400;

  private static final int DIGITS_IN_A_LONG = 18;
  private static final int DATE = "yyyy-mm-dd".length();
  private static final int WITH_TIME = "yyyy-mm-dd hh:mm:ss".length();
  private static final int NANO_DIGITS = 9;
  private static final int MICRO_DIGITS = 6;
  private static final long[] TENS =
      LongStream.iterate(1, ten -> 10 * ten).limit(DIGITS_IN_A_LONG + 1).toArray();

  private PlainValues() {}

  /** True only if the value, which is not null, fits the type. */
  public static boolean surelyFits(ColumnType type, byte[] bytes, int start, int end) {
    if (type.notation() != null) {
      return false;
    }
    if (type.kind() == ColumnType.Kind.DECIMAL
        || (type.kind() == ColumnType.Kind.INTEGER && type.precision() == Long.SIZE)) {
      int fraction = Math.min(type.scale(), fractionDigits(bytes, start, end));
      long number = scaled(bytes, start, end, fraction);
      return number != NONE
          && Math.abs(number)
              < TENS[Math.min(DIGITS_IN_A_LONG, type.precision() - type.scale() + fraction)];
    }
    boolean isShort =
        type.kind() == ColumnType.Kind.DATE
            ? end - start == DATE
            : type.kind() == ColumnType.Kind.TIMESTAMP
                && type.scale() == MICRO_DIGITS
                && end - start <= WITH_TIME + 1 + MICRO_DIGITS;
    return isShort && epochSecond(bytes, start, end) != NONE;
  }

  private static int fractionDigits(byte[] bytes, int start, int end) {
    for (int at = end - 1; at > start; at--) {
      if (bytes[at] == '.') {
        return end - at - 1;
      }
    }
    return 0;
  }

  /** The number times ten to the {@code scale}, if that is a whole one of at most 18 digits. */
  static long scaled(byte[] bytes, int start, int end, int scale) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int fraction = fractionDigits(bytes, first, end);
    int point = fraction == 0 ? end : end - fraction - 1;
    if (point == first || fraction > scale || point - first + scale > DIGITS_IN_A_LONG) {
      return NONE;
    }
    long whole = digits(bytes, first, point);
    long rest = digits(bytes, end - fraction, end);
    long number = whole * TENS[scale] + rest * TENS[scale - fraction];
    return (whole | rest) < 0 ? NONE : first > start ? -number : number;
  }

  static long epochSecond(byte[] bytes, int start, int end) {
    if (end - start < DATE || bytes[start + 4] != '-' || bytes[start + 7] != '-') {
      return NONE;
    }
    int year = (int) digits(bytes, start, start + 4);
    int month = (int) digits(bytes, start + 5, start + 7);
    int day = (int) digits(bytes, start + 8, start + DATE);
    long second = end - start == DATE ? 0 : secondOfDay(bytes, start, end);
    if (year < 0
        || month < 1
        || month > 12
        || day < 1
        || second < 0
        || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
      return NONE;
    }
    return LocalDate.of(year, month, day).toEpochDay() * SECONDS_PER_DAY + second;
  }

  private static long secondOfDay(byte[] bytes, int start, int end) {
    int at = start + DATE;
    if (end - start < WITH_TIME
        || (bytes[at] != ' ' && bytes[at] != 'T')
        || bytes[at + 3] != ':'
        || bytes[at + 6] != ':'
        || nano(bytes, start, end) < 0) {
      return -1;
    }
    long hour = digits(bytes, at + 1, at + 3);
    long minute = digits(bytes, at + 4, at + 6);
    long second = digits(bytes, at + 7, at + 9);
    return (hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59
        ? -1
        : (hour * 60 + minute) * 60 + second;
  }

  /** Of a value that has an {@link #epochSecond}. */
  static long nano(byte[] bytes, int start, int end) {
    int count = end - start - WITH_TIME - 1;
    if (count < 0) {
      return 0;
    }
    return count == 0 || count > NANO_DIGITS || bytes[start + WITH_TIME] != '.'
        ? -1
        : digits(bytes, end - count, end) * TENS[NANO_DIGITS - count];
  }

  /** Negative unless all are digits. */
  private static long digits(byte[] bytes, int start, int end) {
    long number = 0;
    for (int at = start; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      number = 10 * number + digit;
    }
    return number;
  }
}
