package tagjoin.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and timestamps in one {@link Notation}. Without a pattern, a timestamp is one of the
 * {@link Dates}, a space or a T, a time such as 14:05 or 14:05:00.25, and perhaps a zone. Each
 * method returns false if the text is no such value. Each array must have the spare bytes of a
 * {@code Bytes}.
 */
public final class MomentParser {
  private static final Pattern ZONE =
      Pattern.compile("Z|UTC|GMT|[+-]\\d{2}(?::?\\d{2}(?::\\d{2})?)?|\\w+/[\\w/+-]+");
  private static final int NANOS_PER_MICRO = 1000;
  private static final int MOST_YEAR_DIGITS = 9;

  private final @Nullable DatePattern pattern;
  private final TimeZones zones;
  private final ZoneId clock;
  private final boolean truncates;
  private final boolean isPlain;
  private final Cursor in = new Cursor();
  private final DateFields fields = new DateFields();

  /** The zones that texts have named. Only valid names are kept, so there are few. */
  private final Map<String, ZoneId> named = new HashMap<>();

  public MomentParser(@Nullable Notation declared) {
    Notation notation = Objects.requireNonNullElse(declared, Notation.PLAIN);
    this.pattern = DatePattern.of(notation);
    this.zones = notation.timeZones();
    this.clock = zones.clock();
    this.truncates = notation.truncatesFraction() != null;
    this.isPlain = pattern == null && zones.zone() == null && !truncates;
  }

  /** Reads a date or a timestamp, and converts it to UTC. */
  public boolean parse(byte[] bytes, int start, int end, Moment into) {
    return (isPlain && IsoMoments.read(bytes, start, end, into))
        || parseAnyMoment(bytes, start, end, into);
  }

  private boolean parseAnyMoment(byte[] bytes, int start, int end, Moment into) {
    in.view(bytes, start, end).strip();
    return (pattern == null ? readDateAndTime() : readByPattern(pattern))
        && fields.exist()
        && toUtc(into);
  }

  /** Reads a value of the type date. Any time after it must be midnight, with no offset. */
  public boolean parseDate(byte[] bytes, int start, int end, Moment into) {
    return readsIsoDate(bytes, start, end, into) || parseAnyDate(bytes, start, end, into);
  }

  private boolean readsIsoDate(byte[] bytes, int start, int end, Moment into) {
    return pattern == null
        && end - start == IsoMoments.DATE
        && IsoMoments.read(bytes, start, end, into);
  }

  private boolean parseAnyDate(byte[] bytes, int start, int end, Moment into) {
    in.view(bytes, start, end).strip();
    boolean isADate =
        pattern == null
            ? readDate() && Dates.endsAtMidnight(in)
            : readByPattern(pattern) && fields.secondOfDay() == 0 && fields.nano == 0 && isInUtc();
    return isADate && toDay(into);
  }

  /** Reads a key that is compared as a date. A pattern may read a time of day, which is dropped. */
  public boolean parseDay(byte[] bytes, int start, int end, Moment into) {
    in.view(bytes, start, end);
    if (pattern == null) {
      return readsIsoDate(bytes, start, end, into) || (Dates.readWhole(in, fields) && toDay(into));
    }
    if (pattern.read(in, fields)) {
      return toDay(into);
    }
    LocalDate date = pattern.read(new String(bytes, start, end - start, UTF_8));
    if (date != null) {
      into.setDay(date.toEpochDay());
    }
    return date != null;
  }

  /** Reads a time of day as a time on 1 January 1970. SQL allows 24:00:00, the end of that day. */
  public boolean parseTime(byte[] bytes, int start, int end, Moment into) {
    in.view(bytes, start, end).strip();
    fields.clearTime();
    boolean read = readTime() && in.isAtEnd() && fields.minute <= 59 && fields.second <= 59;
    into.set(fields.secondOfDay(), fields.nano);
    return read && (into.day() == 0 || (into.day() == 1 && into.isMidnight()));
  }

  private boolean readByPattern(DatePattern own) {
    int start = in.at;
    if (own.read(in, fields)) {
      return true;
    }
    String iso = own.inIso(new String(in.bytes, start, in.end - start, UTF_8));
    if (iso == null) {
      return false;
    }
    byte[] bytes = iso.getBytes(UTF_8);
    in.view(bytes, 0, bytes.length);
    return readDateAndTime();
  }

  private boolean readDateAndTime() {
    return readDate() && (in.isAtEnd() || (in.skipAny(" Tt", 1) == 1 && readTime() && readZone()));
  }

  /** Parquet's years go beyond four digits. They are written with a sign: +10000-01-01. */
  private boolean readDate() {
    boolean below = in.skip('-');
    if (!below && !in.skip('+')) {
      return Dates.read(in, fields);
    }
    fields.clearTime();
    int year = in.number(below ? 4 : 5, MOST_YEAR_DIGITS);
    fields.year = below ? -year : year;
    return year > 0
        && in.skip('-')
        && Dates.readMonth(in, 2, fields)
        && in.skip('-')
        && Dates.readDay(in, 2, fields);
  }

  private boolean readTime() {
    fields.hasTime = true;
    fields.hour = in.number(1, 2);
    fields.minute = in.skip(':') ? in.number(2, 2) : Cursor.NONE;
    if (in.skip(':')) {
      fields.second = in.number(2, 2);
      if (in.skip('.')) {
        if (!fields.readFraction(in, 1, Moment.NANO_DIGITS)) {
          return false;
        }
        in.skipAny(truncates ? "0123456789" : "0", Integer.MAX_VALUE);
      }
    }
    return (fields.hour | fields.minute | fields.second) >= 0;
  }

  private boolean readZone() {
    if (in.isAtEnd()) {
      return true;
    }
    in.skip(' ');
    fields.zone =
        in.end - in.at == 1 && in.skipWord("z")
            ? ZoneOffset.UTC
            : named.computeIfAbsent(in.textUpTo(in.end), this::zoneCalled);
    return fields.zone != null;
  }

  private @Nullable ZoneId zoneCalled(String written) {
    String name = zones.spellOut(written);
    try {
      return ZONE.matcher(name).matches() ? ZoneId.of(name).normalized() : null;
    } catch (DateTimeException unknown) {
      return null;
    }
  }

  private boolean isInUtc() {
    return fields.zone == null || (fields.exist() && ZoneOffset.UTC.equals(offsetIn(fields.zone)));
  }

  private boolean toDay(Moment into) {
    if (fields.exist()) {
      into.setDay(fields.date().toEpochDay());
    }
    return fields.exist();
  }

  /** A time that the zone's clocks skip or show twice has no one meaning, so it is refused. */
  private boolean toUtc(Moment into) {
    ZoneId zone = fields.zone == null ? clock : fields.zone;
    if (!fields.hasTime && !(zone instanceof ZoneOffset)) {
      into.set(fields.date().atStartOfDay(zone).toEpochSecond(), 0);
      return true;
    }
    ZoneOffset offset = offsetIn(zone);
    if (offset == null) {
      return false;
    }
    long local = fields.date().toEpochDay() * Moment.SECONDS_PER_DAY + fields.secondOfDay();
    into.set(
        local - offset.getTotalSeconds(),
        truncates ? fields.nano / NANOS_PER_MICRO * NANOS_PER_MICRO : fields.nano);
    return true;
  }

  private @Nullable ZoneOffset offsetIn(ZoneId zone) {
    if (zone instanceof ZoneOffset fixed) {
      return fixed;
    }
    LocalDateTime time = fields.date().atTime(fields.hour, fields.minute, fields.second);
    return TimeZones.offsetAt(time, zone);
  }
}
