package tagjoin.plan.unique;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What two names tell of which file is later. Only numbers tell, and never words:
 *
 * <pre>
 * orders-9.csv        orders-10.csv.gz        the second is later
 * orders.csv          orders-2.csv            the second is later
 * 2026-01-31/b.csv    2026-02-01/a.csv        the second is later, by its folder
 * orders.csv          orders.corrected.csv    unknown: words
 * o_202601312359.csv  o_20260201.csv          unknown: a time and a date
 * o-31-01-2026.csv    o-01-02-2026.csv        unknown: the year is not first
 * o-2f7a4c.csv        o-9f3a1c.csv            unknown: hashes
 * </pre>
 */
final class FileNames {
  private static final Pattern FOLDER_END = Pattern.compile("[/!]");
  private static final Pattern EXTENSION =
      Pattern.compile(
          "(?i)(?:\\.(?:snappy|zstd|gz)(?=\\.parquet$))?\\.[a-z][a-z\\d]*(?:\\.(?:gz|bz2|zst))?$");
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  /** A longer number may be a year or a date, as on a copy that was put aside. */
  private static final Pattern SEQUENCE_NUMBER = Pattern.compile("-0{0,2}\\d{1,3}$");

  private static final String YEAR = "(?<!\\d)(?:19|20)\\d\\d";
  private static final String MONTH = "(?:0[1-9]|1[0-2])";
  private static final Pattern FULL_DATE =
      Pattern.compile(YEAR + "(?:" + MONTH + "[0-3]\\d|([-_./])[01]?\\d\\1[0-3]?\\d(?!\\d))");
  private static final Pattern YEAR_OR_DATE =
      Pattern.compile(YEAR + "(?:[-_./]?" + MONTH + "(?:[-_./]?[0-3]\\d)?|(?!\\d))");

  /** As in 31-01-2026, 01.2026, 31012026 and 31-01-26. */
  private static final Pattern YEAR_LAST =
      Pattern.compile(
          "(?<!\\d)(?:[0-3]?\\d([-_. /])[0-3]?\\d\\1(?:19|20)?\\d\\d"
              + "|[01]\\d[-_.](?:19|20)\\d\\d|[0-3]\\d[0-3]\\d(?:19|20)\\d\\d(?:\\d\\d){0,3})(?!\\d)");

  /** As in 310126, 3101 and 31-01: the day or the month may be first. */
  private static final Pattern SHORT_DATE =
      Pattern.compile("([0-3]\\d)[-_.]?([0-3]\\d)(\\d\\d)?(?!\\d)");

  private static final Pattern TWO_SMALL_NUMBERS = Pattern.compile("[0-3]?\\d\\D+(\\d\\d?)(?!\\d)");

  /** As in 1230PM, which comes before 0130PM. */
  private static final Pattern TWELVE_HOURS = Pattern.compile("(?i)[\\d_:.\\h-]+[ap]m(?![a-z])");

  /** As in 9f3a1c: hexadecimal digits, with a letter after a number. */
  private static final Pattern HASH =
      Pattern.compile("(?i)(?<![a-z\\d])(?=[a-f\\d]{6})[a-f]*+(?:\\d++[a-f]++)++\\d*+(?![a-z])");

  /** From this length on, a number may be a date or a time, whose length says what it counts. */
  private static final int LONG_NUMBER = 6;

  private FileNames() {}

  /** Sorts names in a total order that agrees with {@link #precedes}. */
  static List<String> sorted(List<String> names) {
    return names.stream()
        .map(
            name -> {
              List<String> parts = partsOf(name);
              String stems = parts.stream().map(FileNames::stem).collect(joining("\1"));
              return Map.entry(sortable(stems) + "\0" + sortable(name) + "\0" + name, name);
            })
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  /**
   * Whether the names show that {@code earlier} came first. The first folder or name that differs
   * decides.
   */
  static boolean precedes(String earlier, String later) {
    List<String> one = partsOf(earlier);
    List<String> other = partsOf(later);
    int start = 0;
    for (int i = 0; i < Math.min(one.size(), other.size()); i++) {
      if (!one.get(i).equals(other.get(i))) {
        boolean sameStem = stem(one.get(i)).equals(stem(other.get(i)));
        int at =
            sameStem
                ? decidingNumber(one.get(i), other.get(i))
                : decidingNumber(stem(one.get(i)), stem(other.get(i)));
        return at >= 0
            && !isInAHash(earlier, start + at)
            && !datesDisagree(earlier, later, start + at);
      }
      start += one.get(i).length() + 1;
    }
    return false;
  }

  /** Where in {@code earlier} the number starts that is greater in {@code later}; else -1. */
  private static int decidingNumber(String earlier, String later) {
    String one = withoutAddedNumber(earlier, later);
    String other = withoutAddedNumber(later, earlier);
    if (!wordsOf(one).equals(wordsOf(other))) {
      return -1;
    }
    Matcher first = DIGITS.matcher(one);
    Matcher second = DIGITS.matcher(other);
    while (first.find() && second.find()) {
      int lengths = first.group().length() - second.group().length();
      String longer = lengths > 0 ? first.group() : second.group();
      // The time 0930 counts something else than a shorter number does.
      if (lengths != 0 && (longer.length() >= LONG_NUMBER || longer.matches("0\\d{3}"))) {
        return -1;
      }
      int order = sortable(first.group()).compareTo(sortable(second.group()));
      if (order != 0) {
        return order < 0 ? first.start() : -1;
      }
    }
    return other.length() < later.length() ? earlier.length() : -1;
  }

  /**
   * Strips a sequence number that {@code other} lacks. "orders-2" becomes "orders" when compared
   * with "orders", but stays as it is when compared with "orders-1".
   */
  private static String withoutAddedNumber(String name, String other) {
    String shorter = SEQUENCE_NUMBER.matcher(name).replaceFirst("");
    return wordsOf(shorter).equals(wordsOf(other)) ? shorter : name;
  }

  /** Whether the number at {@code at} is no guide, because of a date around it or after it. */
  private static boolean datesDisagree(String earlier, String later, int at) {
    if (TWELVE_HOURS.matcher(earlier).region(at, earlier.length()).lookingAt()
        && !hasAt(FULL_DATE, earlier, at)) {
      return true;
    }
    if (followsAFullDate(earlier, at)) {
      return false;
    }
    return hasAt(YEAR_LAST, earlier, at)
        || hasAt(YEAR_LAST, later, at)
        || shortDateFalls(earlier.substring(at), later.substring(Math.min(at, later.length())))
        || nextDateFalls(earlier, later, at)
        || nextSmallNumberFalls(earlier, later, at);
  }

  /** A date may have a letter after it, as in 20260131a. */
  private static boolean isInAHash(String path, int at) {
    return hasAt(HASH, path, at) && !hasAt(FULL_DATE, path, at);
  }

  private static boolean hasAt(Pattern pattern, String path, int at) {
    return pattern
        .matcher(path)
        .results()
        .anyMatch(found -> found.start() <= at && at < found.end());
  }

  /**
   * With no year before them, the numbers in "o_1_2" and "o_31_1" may be a day and then a month.
   */
  private static boolean nextSmallNumberFalls(String earlier, String later, int at) {
    Matcher one = TWO_SMALL_NUMBERS.matcher(earlier.substring(at));
    Matcher other = TWO_SMALL_NUMBERS.matcher(later.substring(Math.min(at, later.length())));
    return !YEAR_OR_DATE.matcher(earlier.substring(0, at)).find()
        && one.lookingAt()
        && other.lookingAt()
        && Integer.parseInt(one.group(1)) > Integer.parseInt(other.group(1));
  }

  /** A date with the year first may be followed by its time of day and by sequence numbers. */
  private static boolean followsAFullDate(String path, int at) {
    int name = path.lastIndexOf('/', at) + 1;
    return FULL_DATE
        .matcher(path)
        .results()
        .anyMatch(date -> date.start() <= at && date.end() > name);
  }

  /** 310126 is a greater number than 010226, and may well be an earlier day. */
  private static boolean shortDateFalls(String earlier, String later) {
    Matcher one = SHORT_DATE.matcher(earlier);
    Matcher other = SHORT_DATE.matcher(later);
    return one.lookingAt()
        && other.lookingAt()
        && (falls(one, other, 2, 1) || falls(one, other, 1, 2));
  }

  /**
   * Whether the date goes backwards if the regex groups {@code month} and {@code day} are read as
   * such. Without a year, a January may follow a December.
   */
  private static boolean falls(Matcher one, Matcher other, int month, int day) {
    Function<Matcher, String> yearFirst =
        date -> Objects.toString(date.group(3), "") + date.group(month) + date.group(day);
    return Stream.of(one, other)
            .allMatch(
                date -> date.group(month).matches("0[1-9]|1[0-2]") && !date.group(day).equals("00"))
        && (yearFirst.apply(one).compareTo(yearFirst.apply(other)) > 0
            || (one.group(3) == null
                && one.group(month).equals("01")
                && other.group(month).equals("12")));
  }

  /** In "shop-1_20260201" and "shop-2_20260131", the number that comes first is not the time. */
  private static boolean nextDateFalls(String earlier, String later, int at) {
    Matcher one = YEAR_OR_DATE.matcher(earlier);
    Matcher other = YEAR_OR_DATE.matcher(later);
    return one.find(at)
        && other.find(Math.min(at, later.length()))
        && one.group().compareTo(other.group()) > 0;
  }

  private static List<String> partsOf(String path) {
    return List.of(FOLDER_END.split(path, -1));
  }

  private static String stem(String name) {
    return EXTENSION.matcher(name).replaceFirst("");
  }

  /** The name with the same mark in place of each number. */
  private static String wordsOf(String name) {
    return DIGITS.matcher(name).replaceAll("0");
  }

  /** Each number without its leading zeros, and after its length. */
  private static String sortable(String name) {
    return DIGITS
        .matcher(name)
        .replaceAll(
            number -> {
              String digits = StringUtils.stripStart(number.group(), "0");
              return String.format(Locale.ROOT, "%04d%s", digits.length(), digits);
            });
  }
}
