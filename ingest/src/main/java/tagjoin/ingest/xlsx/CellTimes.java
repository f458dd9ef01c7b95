package tagjoin.ingest.xlsx;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.data.text.DatePattern;
import tagjoin.data.text.Notation;
import tagjoin.ingest.xlsx.CellFormat.Meaning;

/** Writes dates, times and lengths of time, whether they are stored in days or as ISO text. */
record CellTimes(boolean from1904) {
  private static final BigDecimal MILLIS_PER_DAY =
      BigDecimal.valueOf(Duration.ofDays(1).toMillis());
  private static final BigDecimal DAYS_FROM_THE_YEAR_1 = BigDecimal.valueOf(-693_593);
  private static final BigDecimal DAYS_TO_THE_YEAR_10000 = BigDecimal.valueOf(2_958_466);
  private static final LocalDateTime DAY_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);
  private static final LocalDateTime DAY_ZERO_OF_1904 = LocalDateTime.of(1904, 1, 1, 0, 0);
  private static final int DAYS_IN_A_YEAR = 366;

  /** Excel counts a 29 February 1900 as this day, so the days before it are one off. */
  private static final int DAY_THAT_NEVER_WAS = 60;

  /** Excel turns a binary fraction of a day into text such as 09:29:59.99999979045242400. */
  private static final Pattern NOISY_SECONDS = Pattern.compile("(\\.\\d{7})\\d*");

  /**
   * Formats a count of days as a date or time. Returns null if the cell's format is for numbers, or
   * if the count is out of the range of dates.
   */
  @Nullable String ofDays(BigDecimal days, Meaning meaning, @Nullable Notation notation) {
    if (meaning == Meaning.NUMBER
        || days.compareTo(DAYS_FROM_THE_YEAR_1) < 0
        || days.compareTo(DAYS_TO_THE_YEAR_10000) >= 0) {
      return null;
    }
    Duration stored =
        Duration.ofMillis(
            days.multiply(MILLIS_PER_DAY).setScale(0, RoundingMode.HALF_UP).longValue());
    if (isNoDate(stored, meaning)) {
      return hours(stored);
    }
    if (from1904) {
      return moment(DAY_ZERO_OF_1904.plus(stored), meaning, notation);
    }
    if (stored.toDays() == DAY_THAT_NEVER_WAS) {
      return "1900-02-29" + clock(LocalTime.MIDNIGHT.plus(stored), meaning);
    }
    boolean oneOff = !stored.isNegative() && stored.toDays() < DAY_THAT_NEVER_WAS;
    return moment(DAY_ZERO.plus(stored).plusDays(oneOff ? 1 : 0), meaning, notation);
  }

  /**
   * Whether the value is a duration. A time format may hide a date, which is kept: under such a
   * format, only a value of up to a year's days is a duration.
   */
  private static boolean isNoDate(Duration stored, Meaning meaning) {
    return switch (meaning) {
      case ELAPSED -> true;
      case TIME -> stored.abs().toDays() <= DAYS_IN_A_YEAR;
      case DATE_OR_TIME -> stored.toDays() == 0;
      case NUMBER, DATE, DATE_AND_TIME -> false;
    };
  }

  /** Text that is none of ISO's local forms is left as it is. */
  String ofIso(String stored, Meaning meaning, @Nullable Notation notation) {
    String zoneless = StringUtils.removeEnd(stored, "Z");
    boolean noisy = NOISY_SECONDS.matcher(zoneless).find();
    String text = noisy ? NOISY_SECONDS.matcher(zoneless).replaceFirst("$1") : zoneless;
    try {
      if (text.contains("P")) {
        return hours(rounded(Duration.parse(text), noisy));
      }
      if (!text.contains("-")) {
        LocalTime time = LocalTime.parse(StringUtils.removeStart(text, "T"));
        return hours(rounded(Duration.between(LocalTime.MIDNIGHT, time), noisy));
      }
      if (!text.contains("T")) {
        Meaning ofADay = meaning == Meaning.DATE_AND_TIME ? meaning : Meaning.DATE;
        return ofIso(LocalDate.parse(text).atStartOfDay(), false, meaning, ofADay, notation);
      }
      return ofIso(LocalDateTime.parse(text), noisy, meaning, meaning, notation);
    } catch (DateTimeException | ArithmeticException e) {
      return stored;
    }
  }

  private String ofIso(
      LocalDateTime time,
      boolean noisy,
      Meaning format,
      Meaning shown,
      @Nullable Notation notation) {
    LocalDateTime zero = from1904 ? DAY_ZERO_OF_1904 : DAY_ZERO;
    Duration sinceZero = rounded(Duration.between(zero, time), noisy);
    return isNoDate(sinceZero, format)
        ? hours(sinceZero)
        : moment(zero.plus(sinceZero), shown, notation);
  }

  private static Duration rounded(Duration time, boolean noisy) {
    if (!noisy) {
      return time;
    }
    Duration millis = time.abs().plusNanos(500_000).truncatedTo(ChronoUnit.MILLIS);
    return time.isNegative() ? millis.negated() : millis;
  }

  private static String hours(Duration time) {
    Duration length = time.abs();
    String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(length));
    return (time.isNegative() ? "-" : "")
        + StringUtils.leftPad(Long.toString(length.toHours()), 2, '0')
        + clock.substring(2);
  }

  private static String moment(LocalDateTime time, Meaning meaning, @Nullable Notation notation) {
    DatePattern pattern = notation == null ? null : DatePattern.of(notation);
    String iso = time.toLocalDate() + clock(time.toLocalTime(), meaning);
    return pattern == null ? iso : pattern.write(time).orElse(iso);
  }

  private static String clock(LocalTime time, Meaning meaning) {
    boolean isADay = meaning == Meaning.DATE || meaning == Meaning.DATE_OR_TIME;
    return isADay && time.equals(LocalTime.MIDNIGHT)
        ? ""
        : " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }
}
