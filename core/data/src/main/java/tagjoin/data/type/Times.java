package tagjoin.data.type;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.JulianFields;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tagjoin.data.text.DatePattern;
import tagjoin.data.text.Dates;
import tagjoin.data.text.Notation;
import tagjoin.data.text.TimeZones;

/**
 * Parses dates and times for {@link ValueCodec}, and converts them to and from Parquet's counts
 * since 1970. Most methods throw if the value does not fit.
 */
public final class Times {
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(.+?)[ T](\\d{1,2}):(\\d{2}(?::\\d{2}(?:\\.\\d{1,9})?)?)(?:(?<=\\d{9})0+)?"
              + " ?(Z|UTC|GMT|[+-]\\d{2}(?::?\\d{2}(?::\\d{2})?)?|\\w+/[\\w/+-]+)?");

  private static final Pattern PAST_MICROSECONDS = Pattern.compile("(?<=:\\d\\d[.,]\\d{6})\\d+");

  private static final String END_OF_DAY = "24:00:00";

  private Times() {}

  static long epochDay(String text) {
    return Math.toIntExact(date(text).toEpochDay());
  }

  private static LocalDate date(String text) {
    LocalDate date = Dates.read(text);
    // Parquet's years go beyond four digits.
    return date != null ? date : LocalDate.parse(text);
  }

  /** Parses a date or a timestamp. A time with an offset or a region becomes the time in UTC. */
  static LocalDateTime dateTime(String text) {
    return inUtc(text, ZoneOffset.UTC);
  }

  /** {@code clock} is the zone of a time that names none, and the one in which a date starts. */
  private static LocalDateTime inUtc(String text, ZoneId clock) {
    Matcher parts = TIMESTAMP.matcher(text);
    if (!parts.matches()) {
      return LocalDateTime.ofInstant(date(text).atStartOfDay(clock).toInstant(), ZoneOffset.UTC);
    }
    String hour = parts.group(2).length() == 1 ? "0" + parts.group(2) : parts.group(2);
    LocalDateTime written =
        date(parts.group(1)).atTime(LocalTime.parse(hour + ":" + parts.group(3)));
    ZoneId zone = parts.group(4) == null ? clock : ZoneId.of(parts.group(4));
    ZoneOffset offset =
        zone instanceof ZoneOffset fixed ? fixed : TimeZones.offsetAt(written, zone);
    if (offset == null) {
      throw new DateTimeException("the clocks skip this time, or show it twice");
    }
    return written.minusSeconds(offset.getTotalSeconds());
  }

  /**
   * A date or a timestamp as {@link #dateTime} reads it, or null if the text is none in this
   * notation. With "zone: Europe/Paris", "2026-07-01 12:00" is "2026-07-01 10:00:00".
   */
  static @Nullable String inIso(String text, Notation notation) {
    DatePattern pattern = DatePattern.of(notation);
    TimeZones zones = notation.timeZones();
    String iso = pattern == null ? zones.spellOut(text) : pattern.inIso(text);
    if (iso != null && notation.truncatesFraction() != null) {
      iso = PAST_MICROSECONDS.matcher(iso).replaceFirst("");
    }
    try {
      return iso == null || zones.zone() == null ? iso : text(inUtc(iso, zones.clock()));
    } catch (DateTimeException noSuchTime) {
      return null;
    }
  }

  /** Returns the time, or throws if its day does not fit the 32 bits that INT96 has for it. */
  static LocalDateTime withinJulianDays(LocalDateTime time) {
    int unused = Math.toIntExact(time.getLong(JulianFields.JULIAN_DAY));
    return time;
  }

  public static long ticks(LocalDateTime time, int scale) {
    return BigDecimal.valueOf(time.toEpochSecond(ZoneOffset.UTC))
        .add(BigDecimal.valueOf(time.get(ChronoField.NANO_OF_SECOND), FastValueParser.NANO_DIGITS))
        .movePointRight(scale)
        .longValueExact();
  }

  public static LocalDateTime fromTicks(long ticks, int scale) {
    long perSecond = FastValueParser.TENS[scale];
    long nanos =
        Math.floorMod(ticks, perSecond) * FastValueParser.TENS[FastValueParser.NANO_DIGITS - scale];
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(ticks, perSecond), (int) nanos, ZoneOffset.UTC);
  }

  static String text(LocalDateTime time) {
    return time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }

  /**
   * Parses a time of day as a time on 1 January 1970. SQL allows 24:00:00, which becomes the start
   * of 2 January.
   */
  static LocalDateTime timeOfDay(String text) {
    return text.equals(END_OF_DAY)
        ? LocalDate.EPOCH.plusDays(1).atStartOfDay()
        : LocalDate.EPOCH.atTime(LocalTime.parse(text));
  }

  static String timeText(LocalDateTime time) {
    return time.toLocalDate().equals(LocalDate.EPOCH)
        ? DateTimeFormatter.ISO_LOCAL_TIME.format(time)
        : END_OF_DAY;
  }
}
