package tagjoin.data.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Digits;

/**
 * A date or a timestamp that can be changed, as the seconds since 1970 and the nanoseconds after
 * those. A date is its midnight.
 */
public final class Moment {
  public static final int SECONDS_PER_DAY = 86_400;
  public static final int NANO_DIGITS = 9;
  private static final int YEAR_DIGITS = 4;
  private static final int LAST_PLAIN_YEAR = 9999;

  private long second;
  private int nanoOfSecond;

  public Moment set(long second, int nanoOfSecond) {
    this.second = second;
    this.nanoOfSecond = nanoOfSecond;
    return this;
  }

  public Moment set(LocalDateTime time) {
    return set(time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND));
  }

  public Moment setDay(long epochDay) {
    return set(epochDay * SECONDS_PER_DAY, 0);
  }

  /** Sets it from a count of units since 1970. A unit is a second with {@code scale} digits. */
  public Moment setTicks(long ticks, int scale) {
    long perSecond = Decimal.tenTo(scale);
    long whole = Math.floorDiv(ticks, perSecond);
    return set(whole, (int) ((ticks - whole * perSecond) * Decimal.tenTo(NANO_DIGITS - scale)));
  }

  /**
   * The count that {@link #setTicks} takes.
   *
   * @throws ArithmeticException if the unit is too coarse, or the count too large for a long
   */
  public long ticks(int scale) {
    long perSecond = Decimal.tenTo(scale);
    long nanosPerTick = Decimal.tenTo(NANO_DIGITS - scale);
    if (nanoOfSecond % nanosPerTick != 0) {
      throw new ArithmeticException();
    }
    // The least count lies within a second whose start is too small for a long.
    long toward0 = second < 0 ? 1 : 0;
    return Math.addExact(
        Math.multiplyExact(second + toward0, perSecond),
        nanoOfSecond / nanosPerTick - toward0 * perSecond);
  }

  public long second() {
    return second;
  }

  public int nanoOfSecond() {
    return nanoOfSecond;
  }

  /** The days since 1970. */
  public long day() {
    return Math.floorDiv(second, SECONDS_PER_DAY);
  }

  public int secondOfDay() {
    return Math.floorMod(second, SECONDS_PER_DAY);
  }

  public boolean isMidnight() {
    return nanoOfSecond == 0 && secondOfDay() == 0;
  }

  public LocalDateTime toDateTime() {
    return LocalDateTime.ofEpochSecond(second, nanoOfSecond, ZoneOffset.UTC);
  }

  /** Adds its date, as in "2026-01-31". */
  public void addDate(Bytes out) {
    LocalDate date = LocalDate.ofEpochDay(day());
    if (date.getYear() < 0 || date.getYear() > LAST_PLAIN_YEAR) {
      out.add(date.toString().getBytes(US_ASCII));
      return;
    }
    Digits.add(date.getYear(), YEAR_DIGITS, out);
    addPair('-', date.getMonthValue(), out);
    addPair('-', date.getDayOfMonth(), out);
  }

  /** Adds its time of day, as in "14:05:00" or "14:05:00.25". */
  public void addTime(Bytes out) {
    int ofDay = secondOfDay();
    Digits.add(ofDay / 3600, 2, out);
    addPair(':', ofDay / 60 % 60, out);
    addPair(':', ofDay % 60, out);
    if (nanoOfSecond != 0) {
      out.add('.');
      Digits.add(nanoOfSecond, NANO_DIGITS, out);
      while (out.array()[out.length() - 1] == '0') {
        out.setLength(out.length() - 1);
      }
    }
  }

  /** Adds both, as in "2026-01-31 14:05:00". */
  public void addDateAndTime(Bytes out) {
    addDate(out);
    out.add(' ');
    addTime(out);
  }

  private static void addPair(char before, int number, Bytes out) {
    out.addInt(before | ('0' + number / 10) << 8 | ('0' + number % 10) << 16);
    out.setLength(out.length() - 1);
  }
}
