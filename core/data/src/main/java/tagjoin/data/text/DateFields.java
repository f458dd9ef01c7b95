package tagjoin.data.text;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The parts of a date and a time as a text has them, which the calendar may still lack. */
final class DateFields {
  int year;
  int month;
  int day;

  /** From 1 for Monday. Only a pattern with E reads it. */
  int weekday;

  boolean hasTime;
  int hour;
  int minute;
  int second;
  int nano;

  /** Null if the text names no zone and no offset. */
  @Nullable ZoneId zone;

  static boolean isADay(int year, int month, int day) {
    return month >= 1
        && month <= 12
        && day >= 1
        && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
  }

  void clearTime() {
    hasTime = false;
    hour = 0;
    minute = 0;
    second = 0;
    nano = 0;
    zone = null;
  }

  /** Whether the calendar has this day, and a clock this time. */
  boolean exist() {
    return isADay(year, month, day) && hour <= 23 && minute <= 59 && second <= 59;
  }

  LocalDate date() {
    return LocalDate.of(year, month, day);
  }

  int secondOfDay() {
    return (hour * 60 + minute) * 60 + second;
  }

  /** Reads the digits of a fraction of a second, of which there must be from 1 to 9. */
  boolean readFraction(Cursor in, int least, int most) {
    int start = in.at;
    int digits = in.number(least, most);
    nano = (int) (digits * Decimal.tenTo(Moment.NANO_DIGITS - (in.at - start)));
    return digits != Cursor.NONE;
  }
}
