package tagjoin.data.key;

import tagjoin.data.bytes.Swar;
import tagjoin.data.text.Dates;
import tagjoin.data.text.Numbers;
import tagjoin.data.type.FastValueParser;

/**
 * Cheap tests on a value's bytes, which let key normalization and the near-miss search skip making
 * a string. An {@code is} method may miss a valid spelling, and a {@code mayBe} method may accept
 * an invalid one. {@link Numbers} and {@link Dates} decide those cases.
 */
public final class LiteralShapes {
  private static final String MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec";
  private static final int LOWER_CASE = 0x20;
  private static final int YEAR_DIGITS = 4;

  private LiteralShapes() {}

  public static boolean isDigits(byte[] bytes, int start, int end) {
    long others = 0;
    for (int at = start; at < end; at += Long.BYTES) {
      long value = Swar.word(bytes, at) ^ Swar.repeated('0');
      others |=
          (value | ((value & ~Swar.HIGH_BITS) + Swar.repeated(0x80 - 10)))
              & Swar.firstBytes(end - at);
    }
    return (others & Swar.HIGH_BITS) == 0;
  }

  /** True only for a whole number that is written as {@link Numbers#canonical} would write it. */
  public static boolean isPlainInteger(byte[] bytes, int start, int end) {
    return bytes[start] != '0' && end - start <= Numbers.MOST_ZEROS && isDigits(bytes, start, end);
  }

  /**
   * Where a short number ends without the trailing zeros of its fraction: for "-12.50", after
   * "-12.5". The bytes up to there are its {@link Numbers#canonical} spelling. Returns {@code
   * start} for a value that needs more than this cut.
   */
  public static int endOfPlainDecimal(byte[] bytes, int start, int end) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int point = first;
    while (point < end && isDigit(bytes[point])) {
      point++;
    }
    if (point == first
        || (bytes[first] == '0' && point > first + 1)
        || end - start > Numbers.MOST_ZEROS
        || (point < end && (bytes[point] != '.' || !isDigits(bytes, point + 1, end)))) {
      return start;
    }
    int kept = end;
    while (kept > point && (bytes[kept - 1] == '0' || kept == point + 1)) {
      kept--;
    }
    boolean minusZero = first > start && kept == first + 1 && bytes[first] == '0';
    return minusZero ? start : kept;
  }

  /** True only for a date that the calendar has, written as in 2026-01-31. */
  public static boolean isIsoDate(byte[] bytes, int start, int end) {
    return FastValueParser.epochDay(bytes, start, end) != FastValueParser.NONE;
  }

  /**
   * True only if the digits spell a date, as in 20260131. It leaves days after the 28th to {@link
   * Dates}, which knows the calendar.
   */
  public static boolean isCompactDate(byte[] digits, int start, int end) {
    return end - start == "yyyymmdd".length()
        && isMonthNumber(digits, start + YEAR_DIGITS)
        && twoDigits(digits, end - 2) >= 1
        && twoDigits(digits, end - 2) <= 28;
  }

  /** False only if {@link Numbers} surely reads no number there, whatever pads it. */
  public static boolean mayBeANumber(byte[] bytes, int start, int end) {
    boolean digit = false;
    for (int at = start; at < end; at++) {
      if (isLetter(bytes[at]) && (bytes[at] | LOWER_CASE) != 'e') {
        return false;
      }
      digit |= isDigit(bytes[at]);
    }
    return digit;
  }

  /** False only if {@link Dates} surely reads no date there without a pattern, whatever pads it. */
  public static boolean mayBeADate(byte[] bytes, int start, int end) {
    if (end - start < Dates.SHORTEST) {
      return false;
    }
    if (isDigits(bytes, start, end)) {
      return end - start == "yyyymmdd".length()
          && isMonthNumber(bytes, start + YEAR_DIGITS)
          && twoDigits(bytes, end - 2) <= 31;
    }
    int digits = 0;
    int letters = 0;
    boolean month = false;
    boolean yearFirst = false;
    for (int at = start; at < end; at++) {
      if (isDigit(bytes[at]) && digits++ == 0) {
        yearFirst = letters == 0 && end - at > YEAR_DIGITS && isDigits(bytes, at, at + YEAR_DIGITS);
      } else if (isLetter(bytes[at])) {
        // Only an ordinal such as "3rd" can come before the month's name.
        month |= letters++ <= 2 && end - at >= 3 && isMonthName(bytes, at);
      }
    }
    // A year-first date has no letters but the T and the Z of its midnight.
    return digits > YEAR_DIGITS && (month || (yearFirst && letters <= 2));
  }

  private static boolean isMonthNumber(byte[] bytes, int at) {
    return twoDigits(bytes, at) >= 1 && twoDigits(bytes, at) <= 12;
  }

  private static boolean isMonthName(byte[] bytes, int at) {
    for (int month = 0; month < MONTHS.length(); month += 4) {
      if ((bytes[at] | LOWER_CASE) == MONTHS.charAt(month)
          && (bytes[at + 1] | LOWER_CASE) == MONTHS.charAt(month + 1)
          && (bytes[at + 2] | LOWER_CASE) == MONTHS.charAt(month + 2)) {
        return true;
      }
    }
    return false;
  }

  private static int twoDigits(byte[] bytes, int at) {
    return (bytes[at] - '0') * 10 + bytes[at + 1] - '0';
  }

  public static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  public static boolean isLetter(byte b) {
    return (b | LOWER_CASE) >= 'a' && (b | LOWER_CASE) <= 'z';
  }
}
