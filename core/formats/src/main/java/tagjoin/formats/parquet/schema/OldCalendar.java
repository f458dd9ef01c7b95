package tagjoin.formats.parquet.schema;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;

/**
 * Rebases dates and timestamps that were written with java.util's calendar, as Spark 2 and older
 * Hive did. That calendar is Julian before 15 October 1582, and has no local mean time before 1900.
 * A result has the year, month, day and time that the writer meant.
 */
final class OldCalendar {
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
  private static final int FIRST_YEAR_OF_EQUAL_OFFSETS = 1900;

  private OldCalendar() {}

  /** A Julian leap day that our calendar lacks becomes 1 March, as in Spark. */
  static LocalDate dateOf(long epochDay) {
    if (epochDay >= FIRST_GREGORIAN_DAY) {
      return LocalDate.ofEpochDay(epochDay);
    }
    Calendar old = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
    old.setTimeInMillis(TimeUnit.DAYS.toMillis(epochDay));
    int year =
        old.get(Calendar.ERA) == GregorianCalendar.BC
            ? 1 - old.get(Calendar.YEAR)
            : old.get(Calendar.YEAR);
    return LocalDate.of(year, old.get(Calendar.MONTH) + 1, 1)
        .plusDays(old.get(Calendar.DAY_OF_MONTH) - 1);
  }

  /** What the writer's clock in {@code zone} read at a stored time in UTC. */
  static LocalDateTime clockOf(LocalDateTime stored, ZoneId zone) {
    int offset =
        TimeZone.getTimeZone(zone).getOffset(stored.toInstant(ZoneOffset.UTC).toEpochMilli());
    LocalDateTime clock = stored.plus(Duration.ofMillis(offset));
    return dateOf(clock.toLocalDate().toEpochDay()).atTime(clock.toLocalTime());
  }

  /**
   * Rebases an instant: the result has the same local time in {@code zone} by java.time's rules as
   * {@code stored} had for the writer.
   */
  static LocalDateTime momentOf(LocalDateTime stored, ZoneId zone) {
    return stored.getYear() >= FIRST_YEAR_OF_EQUAL_OFFSETS
        ? stored
        : LocalDateTime.ofInstant(clockOf(stored, zone).atZone(zone).toInstant(), ZoneOffset.UTC);
  }
}
