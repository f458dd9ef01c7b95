package tagjoin.validate.diagnose;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tagjoin.data.key.KeyPart;
import tagjoin.data.text.DatePattern;
import tagjoin.data.text.Dates;
import tagjoin.data.text.Notation;

/** Why a value of a key is no number or date, as its comparison needs. */
public enum Unreadable {
  TIME_OF_DAY,
  NO_SUCH_DAY,
  DAY_OR_MONTH_FIRST,
  SHORT_YEAR,
  NOT_THE_PATTERN,
  NO_DATE,
  OTHER_MARKS,
  NO_NUMBER;

  private static final Pattern WITH_TIME =
      Pattern.compile("(.+?)([ T])\\d{1,2}:\\d{2}(?::\\d{2}(?:\\.\\d+)?)?(Z|[+-]\\d{2}:\\d{2})?");
  private static final Pattern ALL_NUMBERS =
      Pattern.compile("\\d{1,2}([-/.])\\d{1,2}\\1(\\d{4}|\\d{2})");
  private static final Pattern NAMED_MONTH = Pattern.compile("\\d{1,2}([- ]?)[A-Za-z]{3}\\1\\d{2}");
  private static final Pattern TOO_LARGE_FOR_A_MONTH =
      Pattern.compile("(?:\\d{1,2}[-/.])?(?:1[3-9]|[23]\\d)[-/.]");
  private static final int LONGEST = 100;
  private static final int USUAL_FIRST_YEAR = 1950;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private static final List<Notation> MARKS =
      List.of(
          Notation.PLAIN,
          Notation.ofNumbers(',', null),
          Notation.ofNumbers('.', ','),
          Notation.ofNumbers(',', '.'),
          Notation.ofNumbers('.', '\''),
          Notation.ofNumbers(',', ' '),
          Notation.ofNumbers('.', ' '));

  /** {@code pattern} is that of the key's part, and {@code tidy} a value that it cannot read. */
  public static Unreadable of(KeyPart part, @Nullable DatePattern pattern, String tidy) {
    boolean date = part.how().isDate() || part.type().isMoment();
    if (tidy.length() > LONGEST) {
      return date ? NO_DATE : NO_NUMBER;
    }
    if (!date) {
      return marksThatRead(tidy).isEmpty() ? NO_NUMBER : OTHER_MARKS;
    }
    Matcher timed = WITH_TIME.matcher(tidy);
    boolean hasTime = timed.matches();
    String day = hasTime ? timed.group(1) : tidy;
    if (pattern != null) {
      return pattern.hasItsShape(tidy)
          ? NO_SUCH_DAY
          : hasTime && pattern.hasItsShape(day) ? TIME_OF_DAY : NOT_THE_PATTERN;
    }
    if (Dates.hasAKnownShape(day)) {
      return hasTime && Dates.read(day) != null ? TIME_OF_DAY : NO_SUCH_DAY;
    }
    return ALL_NUMBERS.matcher(day).matches()
        ? DAY_OR_MONTH_FIRST
        : NAMED_MONTH.matcher(day).matches() ? SHORT_YEAR : NO_DATE;
  }

  /** Whether one of a date's first two numbers is too large for a month. */
  public static boolean tellsOrder(String tidy) {
    return TOO_LARGE_FOR_A_MONTH.matcher(tidy).lookingAt();
  }

  /** The notations that read {@code tidy} in place of {@code declared}, each as another value. */
  public List<Notation> fixes(Notation declared, String tidy) {
    if (this == OTHER_MARKS) {
      return marksThatRead(tidy);
    }
    Matcher timed = WITH_TIME.matcher(tidy);
    boolean hasTime = timed.matches();
    String day = hasTime ? timed.group(1) : tidy;
    // In brackets the time is optional, so that dates without one are still read.
    String time =
        hasTime
            ? "["
                + (timed.group(2).equals("T") ? "'T'" : " ")
                + "H:mm[:ss[.S]]"
                + (timed.group(3) == null ? "" : "XXX")
                + "]"
            : "";
    return dayPatterns(declared, day).stream()
        .map(pattern -> withPattern(pattern + time, declared))
        .filter(notation -> requireNonNull(DatePattern.of(notation)).read(tidy) != null)
        .toList();
  }

  private List<String> dayPatterns(Notation declared, String day) {
    Matcher numbers = ALL_NUMBERS.matcher(day);
    Matcher named = NAMED_MONTH.matcher(day);
    if (this == DAY_OR_MONTH_FIRST && numbers.matches()) {
      String year = "y".repeat(numbers.group(2).length());
      return List.of(
          String.join(numbers.group(1), "dd", "MM", year),
          String.join(numbers.group(1), "MM", "dd", year));
    }
    if (this == SHORT_YEAR && named.matches()) {
      return List.of(String.join(named.group(1), "dd", "MMM", "yy"));
    }
    if (this != TIME_OF_DAY) {
      return List.of();
    }
    String own = declared.pattern();
    return own != null
        ? List.of(own)
        : List.of("yyyy-MM-dd", "yyyy/MM/dd", "dd-MMM-yyyy", "dd MMM yyyy");
  }

  private static Notation withPattern(String pattern, Notation declared) {
    Integer firstYear =
        DatePattern.hasShortYear(pattern)
            ? Objects.requireNonNullElse(declared.firstYear(), USUAL_FIRST_YEAR)
            : null;
    return new Notation(pattern, firstYear, declared.decimal(), null);
  }

  private static List<Notation> marksThatRead(String tidy) {
    return List.copyOf(Marks.readings(tidy, MARKS).values());
  }
}
