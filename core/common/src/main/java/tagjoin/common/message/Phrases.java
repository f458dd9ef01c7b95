package tagjoin.common.message;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Small pieces of messages. */
public final class Phrases {
  private static final int LONGEST_VALUE = 60;
  private static final int LONGEST_LIST = 12;

  private Phrases() {}

  /** A value in quotes, cut to a readable length, with nothing in it that a terminal would obey. */
  public static String quoted(String value) {
    return '"' + visible(shortened(value, LONGEST_VALUE)) + '"';
  }

  /** A path or a name that a shell hands on as it is, and that is no option. */
  public static String forShell(String word) {
    return asOneWord(word.startsWith("-") ? "./" + word : word);
  }

  /** In a shell's quotes, if it needs them. */
  public static String asOneWord(String text) {
    return text.matches("[\\p{L}\\p{N}_./:=@%+,-]+")
        ? text
        : "'" + text.replace("'", "'\\''") + "'";
  }

  public static String shortened(String value, int characters) {
    return value.codePointCount(0, value.length()) <= characters
        ? value
        : value.substring(0, value.offsetByCodePoints(0, characters)) + "…";
  }

  /** Spells out control characters, and those that take no room or pass for a space. */
  public static String visible(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> shown.append(isHidden(c) ? escape(c) : Character.toString(c));
              }
            });
    return shown.toString();
  }

  private static boolean isHidden(int c) {
    return Character.isISOControl(c)
        || Character.getType(c) == Character.FORMAT
        || (c != ' ' && Character.isSpaceChar(c));
  }

  private static String escape(int c) {
    return String.format(Locale.ROOT, "\\u%04X", c);
  }

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** As in "1 row" and "1,148 rows". */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Never rounds to all or nothing, since the few odd rows are the point. */
  public static String share(long rows, long total) {
    double percent = 100.0 * rows / total;
    return rows == total
        ? "100%"
        : percent < 0.1 ? "<0.1%" : String.format(Locale.ROOT, "%.1f%%", Math.min(percent, 99.9));
  }

  public static String seconds(long millis) {
    return String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
  }

  public static String size(long bytes) {
    String[] units = {"KB", "MB", "GB", "TB"};
    int unit = Math.min(units.length, (int) Math.log10((double) Math.max(bytes, 1)) / 3);
    return unit == 0
        ? count(bytes, "byte")
        : String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1000, unit), units[unit - 1]);
  }

  /** A list that stays short however many items there are. */
  public static String some(Collection<String> items) {
    String head = items.stream().limit(LONGEST_LIST).collect(joining(", "));
    int more = items.size() - LONGEST_LIST;
    return more > 0 ? head + " and " + number(more) + " more" : head;
  }

  /** The known name that {@code name} is most likely a slip for. */
  public static Optional<String> nearest(String name, Collection<String> known) {
    LevenshteinDistance distance =
        new LevenshteinDistance(
            Math.min(Math.max(2, name.length() / 2), Math.max(0, name.length() - 1)));
    String wanted = name.toLowerCase(Locale.ROOT);
    ToIntFunction<String> edits = other -> distance.apply(wanted, other.toLowerCase(Locale.ROOT));
    return known.stream()
        .filter(other -> edits.applyAsInt(other) >= 0)
        .min(Comparator.comparingInt(edits));
  }

  /** The next move after an unknown name. */
  public static String didYouMean(String name, Collection<String> known) {
    return nearest(name, known)
        .map(near -> "Did you mean '" + near + "'?")
        .orElseGet(() -> known.isEmpty() ? "There are none." : "Choose from " + some(known) + ".");
  }
}
