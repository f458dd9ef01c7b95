package tagjoin.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date pattern as a list of steps that read bytes, which is many times faster than java.time. It
 * knows the usual letters: y, M, d, E, H, h, a, m, s, S and the zones. It gives up on any other
 * letter, and on any text that it cannot read, and {@link DatePattern} then asks java.time.
 */
final class CompiledPattern {
  private static final Pattern TOKEN = Pattern.compile("'[^']*'|([A-Za-z])\\1*|.", Pattern.DOTALL);
  private static final int NOON = 12;
  private static final int CENTURY = 100;
  private static final int DATE = Part.YEAR.bit() | Part.MONTH.bit() | Part.DAY.bit();

  /** The combinations of parts that make a time of day, or none, with the hour as H. */
  private static final int TO_THE_MINUTE = Part.HOUR.bit() | Part.MINUTE.bit();

  private static final int TO_THE_SECOND = TO_THE_MINUTE | Part.SECOND.bit();
  private static final int TO_THE_NANO = TO_THE_SECOND | Part.FRACTION.bit();
  private static final int CLOCK = Part.CLOCK_HOUR.bit() | Part.HALF_DAY.bit();

  private enum Part {
    LITERAL,
    OPTIONAL,
    YEAR,
    MONTH,
    DAY,
    WEEKDAY,
    HOUR,
    CLOCK_HOUR,
    HALF_DAY,
    MINUTE,
    SECOND,
    FRACTION,
    ZONE,
    UNKNOWN;

    @SuppressWarnings("EnumOrdinal") // The bits are never stored.
    int bit() {
      return 1 << ordinal();
    }
  }

  /** One step. A number has from {@code least} to {@code most} digits. */
  private static final class Step {
    final Part part;
    int least;
    int most;
    byte[] literal = new byte[0];

    /** The names that stand for 1, 2 and so on, in lower case. */
    String[] names = new String[0];

    /** Of an optional section, the first step after it. */
    int after;

    /** Of a zone, its letters in the pattern. */
    String letters = "";

    final Map<String, ZoneId> zones = new ConcurrentHashMap<>();

    Step(Part part) {
      this.part = part;
    }
  }

  private final Step[] steps;
  private final int firstYear;
  private final BiFunction<String, String, @Nullable ZoneId> zoneReader;

  /**
   * @param firstYear the earliest year that yy can mean
   * @param zoneReader takes a zone's letters and its text, and gives the zone, if it is certain
   */
  CompiledPattern(
      String pattern, int firstYear, BiFunction<String, String, @Nullable ZoneId> zoneReader) {
    this.firstYear = firstYear;
    this.zoneReader = zoneReader;
    List<Step> all = new ArrayList<>();
    Deque<Step> open = new ArrayDeque<>();
    for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
      if (token.group().equals("]") && !open.isEmpty()) {
        open.pop().after = all.size();
        continue;
      }
      boolean afterAMark =
          token.start() > 0 && ".,".indexOf(pattern.charAt(token.start() - 1)) >= 0;
      Step step =
          pattern.contains("''") ? new Step(Part.UNKNOWN) : stepOf(token.group(), afterAMark);
      all.add(step);
      if (step.part == Part.OPTIONAL) {
        open.push(step);
      }
    }
    open.forEach(unclosed -> unclosed.after = all.size());
    this.steps = all.toArray(Step[]::new);
  }

  private static Step stepOf(String token, boolean afterAMark) {
    int count = token.length();
    return switch (token.charAt(0)) {
      case '[' -> new Step(Part.OPTIONAL);
      case 'y', 'u' -> digits(Part.YEAR, count == 2 ? 2 : 4, count == 2 ? 2 : 4);
      case 'M' -> count <= 2 ? number(Part.MONTH, count) : names(Part.MONTH, token, Month.values());
      case 'd' -> number(Part.DAY, count);
      case 'E' -> names(Part.WEEKDAY, token, DayOfWeek.values());
      case 'H' -> number(Part.HOUR, count);
      case 'h' -> number(Part.CLOCK_HOUR, count);
      case 'a' -> names(Part.HALF_DAY, token, LocalTime.MIDNIGHT, LocalTime.NOON);
      case 'm' -> number(Part.MINUTE, count);
      case 's' -> number(Part.SECOND, count);
      case 'S' ->
          digits(Part.FRACTION, afterAMark ? 1 : count, afterAMark ? Moment.NANO_DIGITS : count);
      case 'X', 'x', 'Z', 'z', 'V' -> zone(token);
      case '\'' -> literal(token.substring(1, Math.max(1, count - 1)));
      default ->
          Character.isLetter(token.charAt(0)) && token.charAt(0) < 0x80
              ? new Step(Part.UNKNOWN)
              : literal(token);
    };
  }

  private static Step number(Part part, int letters) {
    return digits(part, letters, 2);
  }

  private static Step digits(Part part, int least, int most) {
    Step step = new Step(part);
    step.least = least;
    step.most = most;
    return step;
  }

  /** Five letters stand for initials, such as J, which several months share. */
  private static Step names(Part part, String letters, TemporalAccessor... values) {
    Step step = new Step(letters.length() < 5 ? part : Part.UNKNOWN);
    DateTimeFormatter format = DateTimeFormatter.ofPattern(letters, Locale.ENGLISH);
    step.names =
        Arrays.stream(values)
            .map(value -> format.format(value).toLowerCase(Locale.ROOT))
            .toArray(String[]::new);
    return step;
  }

  private static Step zone(String letters) {
    Step step = new Step(Part.ZONE);
    step.letters = letters;
    return step;
  }

  private static Step literal(String text) {
    Step step = new Step(Part.LITERAL);
    step.literal = text.getBytes(UTF_8);
    return step;
  }

  /** Reads all of the text. Returns false to give up, which does not mean that it is invalid. */
  boolean read(Cursor in, DateFields into) {
    into.clearTime();
    int seen = 0;
    for (int next = 0; next < steps.length; next++) {
      Step step = steps[next];
      if (step.part == Part.LITERAL) {
        if (!skipLiteral(step.literal, in)) {
          return false;
        }
      } else if (step.part == Part.OPTIONAL) {
        next = isAbsent(next, in) ? step.after - 1 : next;
      } else if ((seen & step.part.bit()) != 0 || !read(step, in, into)) {
        return false;
      } else {
        seen |= step.part.bit();
      }
    }
    return in.isAtEnd() && resolve(seen, into);
  }

  private static boolean skipLiteral(byte[] literal, Cursor in) {
    for (byte wanted : literal) {
      if (in.isAtEnd() || in.bytes[in.at++] != wanted) {
        return false;
      }
    }
    return true;
  }

  /** An optional section is surely absent if the text has ended, or lacks its first mark. */
  private boolean isAbsent(int section, Cursor in) {
    byte[] first = section + 1 < steps[section].after ? steps[section + 1].literal : new byte[0];
    return in.isAtEnd()
        || (first.length > 0 && first[0] > 0 && first[0] < 'A' && first[0] != in.peek());
  }

  private boolean read(Step step, Cursor in, DateFields into) {
    if (step.part == Part.ZONE) {
      return readZone(step, in, into);
    }
    int value =
        step.part == Part.FRACTION
            ? into.readFraction(in, step.least, step.most) ? 0 : Cursor.NONE
            : step.names.length > 0 ? readName(step.names, in) : in.number(step.least, step.most);
    switch (step.part) {
      case YEAR ->
          into.year = step.most > 2 ? value : firstYear + Math.floorMod(value - firstYear, CENTURY);
      case MONTH -> into.month = value;
      case DAY -> into.day = value;
      case WEEKDAY -> into.weekday = value;
      case HOUR -> into.hour = value;
      case CLOCK_HOUR -> into.hour += value >= 1 && value <= NOON ? value % NOON : 2 * NOON;
      case HALF_DAY -> into.hour += (value - 1) * NOON;
      case MINUTE -> into.minute = value;
      case SECOND -> into.second = value;
      case FRACTION, LITERAL, OPTIONAL, ZONE, UNKNOWN -> {}
    }
    // Where the number of digits is open, java.time would read on.
    return value != Cursor.NONE
        && step.part != Part.UNKNOWN
        && (step.least == step.most || !in.isAtDigit());
  }

  private static int readName(String[] names, Cursor in) {
    for (int i = 0; i < names.length; i++) {
      if (in.skipWord(names[i])) {
        return i + 1;
      }
    }
    return Cursor.NONE;
  }

  /** Takes the text up to the next space for the zone, and has java.time read each text once. */
  private boolean readZone(Step step, Cursor in, DateFields into) {
    int stop = in.at;
    while (stop < in.end && in.bytes[stop] != ' ') {
      stop++;
    }
    into.zone =
        step.zones.computeIfAbsent(in.textUpTo(stop), text -> zoneReader.apply(step.letters, text));
    return into.zone != null;
  }

  /** Whether the parts that were seen make a whole date, with a whole time or none. */
  private static boolean resolve(int seen, DateFields fields) {
    boolean onAClock = (seen & (CLOCK | Part.HOUR.bit())) == CLOCK;
    int time = (onAClock ? seen - CLOCK + Part.HOUR.bit() : seen) & (TO_THE_NANO | CLOCK);
    fields.hasTime = time != 0;
    return (seen & DATE) == DATE
        && (time == TO_THE_MINUTE
            || time == TO_THE_SECOND
            || time == TO_THE_NANO
            || (time == 0 && fields.zone == null))
        && fields.exist()
        && ((seen & Part.WEEKDAY.bit()) == 0
            || fields.date().getDayOfWeek().getValue() == fields.weekday);
  }
}
