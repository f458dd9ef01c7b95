package tagjoin.data.text;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes dates and timestamps in a pattern from the job file, such as "dd/MM/yyyy".
 * {@link #read} drops a time of day, and {@link #inIso} keeps it.
 */
public final class DatePattern {
  /**
   * Matches quoted text, and the year and fraction fields, which Java's own parser reads wrongly or
   * too strictly.
   */
  private static final Pattern FIELD =
      Pattern.compile("'[^']*'|(?<year>y+|u+)|(?<=[.,])(?<fraction>S+)");

  public static final Notation ISO =
      new Notation("yyyy-MM-dd[ HH:mm:ss[.S][XXX]]", null, '.', null);

  private static final int SOME_FIRST_YEAR = 2000;

  private static final Map<Notation, DatePattern> COMPILED = new ConcurrentHashMap<>();

  private final DateTimeFormatter formatter;
  private final TimeZones zones;
  private final boolean readsATime;
  private final CompiledPattern compiled;

  private DatePattern(String pattern, @Nullable Integer firstYear, TimeZones zones) {
    this.zones = zones;
    this.readsATime = pattern.replaceAll("'[^']*'", "").matches("(?s).*[HhKkmsAN].*");
    // Between separators, dd, MM and HH also take one digit, as spreadsheets drop the zero.
    String lenient = pattern.replaceAll("(?<![A-Za-z])([dMHh])\\1(?![A-Za-z])", "$1");
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    int done = 0;
    for (Matcher field = FIELD.matcher(lenient); field.find(); ) {
      if (field.group().startsWith("'")) {
        continue;
      }
      builder.appendPattern(lenient.substring(done, field.start()));
      done = field.end();
      if (field.group("fraction") != null) {
        builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
      } else if (field.group().length() == 2) {
        builder.appendValueReduced(
            ChronoField.YEAR, 2, 2, Objects.requireNonNullElse(firstYear, SOME_FIRST_YEAR));
      } else {
        // Java's single y would take 80 for the year 0080.
        builder.appendPattern("uuuu");
      }
    }
    formatter =
        builder
            .appendPattern(lenient.substring(done))
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);
    compiled =
        new CompiledPattern(
            lenient, Objects.requireNonNullElse(firstYear, SOME_FIRST_YEAR), this::readZone);
  }

  /** The notation's compiled pattern, or null if it has none. */
  public static @Nullable DatePattern of(Notation notation) {
    String pattern = notation.pattern();
    return pattern == null
        ? null
        : COMPILED.computeIfAbsent(
            notation,
            unseen -> new DatePattern(pattern, notation.firstYear(), notation.timeZones()));
  }

  public static DatePattern of(String pattern, @Nullable Integer firstYear) {
    return new DatePattern(pattern, firstYear, TimeZones.NONE);
  }

  /**
   * Whether a date that is written in the pattern reads back the same. That rules out the common
   * mistakes mm, DD and YYYY.
   */
  public static boolean isValid(String pattern) {
    ZonedDateTime sample = LocalDate.of(2031, 11, 23).atStartOfDay(ZoneOffset.UTC);
    try {
      DatePattern dates = of(pattern, null);
      return !pattern.matches(".*(D.*M|M.*D).*")
          && sample.toLocalDate().equals(dates.read(dates.formatter.format(sample)))
          && !pattern.replaceAll("'[^']*'", "").contains("Y");
    } catch (IllegalArgumentException | DateTimeException invalid) {
      return false;
    }
  }

  /** Whether its years have two digits, so that only {@code first_year} tells their century. */
  public static boolean hasShortYear(String pattern) {
    return FIELD.matcher(pattern).results().anyMatch(field -> field.group().matches("yy|uu"));
  }

  public boolean readsATime() {
    return readsATime;
  }

  /** The quick way to read a text. If it returns false, the other methods must decide. */
  boolean read(Cursor in, DateFields into) {
    return compiled.read(in, into);
  }

  public @Nullable LocalDate read(String text) {
    try {
      return LocalDate.parse(text, formatter);
    } catch (DateTimeParseException noDate) {
      return null;
    }
  }

  /**
   * Rewrites the text in the {@link #ISO} pattern, with its time and offset. Returns null if it is
   * no date, or if its offset would be a guess.
   */
  public @Nullable String inIso(String written) {
    String text = zones.spellOut(written);
    try {
      TemporalAccessor parts = formatter.parse(text);
      LocalDate date = LocalDate.from(parts);
      LocalTime time = parts.query(TemporalQueries.localTime());
      if (time == null) {
        return date.toString();
      }
      String local = date + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
      if (parts.query(TemporalQueries.zone()) == null) {
        return local;
      }
      ZoneId zone = zoneIn(parts, text);
      ZoneOffset offset = zone == null ? null : TimeZones.offsetAt(date.atTime(time), zone);
      return offset == null ? null : local + offset.getId();
    } catch (DateTimeException noDate) {
      return null;
    }
  }

  /** Reads the text of a zone alone, as the pattern's {@code letters} for it do. */
  private @Nullable ZoneId readZone(String letters, String written) {
    String text = zones.spellOut(written);
    DateTimeFormatterBuilder format = new DateTimeFormatterBuilder().parseCaseInsensitive();
    try {
      return zoneIn(format.appendPattern(letters).toFormatter(Locale.ENGLISH).parse(text), text);
    } catch (DateTimeException noZone) {
      return null;
    }
  }

  /**
   * The offset or the zone that a text names, or null if that would be a guess. For a name such as
   * BST or Pacific Standard Time, Java just picks one of the regions that use it.
   */
  private static @Nullable ZoneId zoneIn(TemporalAccessor parts, String text) {
    ZoneOffset offset = parts.query(TemporalQueries.offset());
    ZoneId zone = offset != null ? offset : parts.query(TemporalQueries.zone());
    boolean certain =
        zone instanceof ZoneOffset
            || (zone != null
                && Strings.CI.contains(text, zone.getId())
                && !TimeZones.isAnAbbreviation(zone.getId()));
    return certain ? zone : null;
  }

  /** Writes a time in this pattern. The result is empty if the pattern would lose part of it. */
  public Optional<String> write(LocalDateTime time) {
    String text = formatter.format(time.atZone(zones.clock()));
    String iso = inIso(text);
    boolean whole =
        iso != null
            && (iso.replaceFirst("(Z|[+-]\\d\\d:[\\d:]+)$", "") + " 00:00:00 ")
                .startsWith(
                    time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time) + " ");
    return whole ? Optional.of(text) : Optional.empty();
  }

  /**
   * Whether a time of day reads back the same, if the pattern has one. That rules out hh without a,
   * and MM for minutes.
   */
  public static boolean keepsItsTime(String pattern) {
    String letters = pattern.replaceAll("'[^']*'", "");
    LocalDateTime sample = LocalDateTime.of(2031, 11, 23, 14, letters.contains(":") ? 5 : 0);
    return !letters.matches(".*[HhKkms].*") || of(pattern, null).write(sample).isPresent();
  }

  /** Whether the text follows the pattern, even if the calendar has no such day. */
  public boolean hasItsShape(String text) {
    ParsePosition position = new ParsePosition(0);
    return formatter.parseUnresolved(text, position) != null
        && position.getIndex() == text.length();
  }
}
