package tagjoin.common.message;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Formats numbers, sizes, lists and quoted values for messages. */
public final class Phrases {
  private static final int LONGEST_VALUE = 60;
  private static final int LONGEST_LIST = 12;

  private Phrases() {}

  /** Quotes a value, shortens it to a readable length, and escapes its control characters. */
  public static String quoted(String value) {
    return '"' + visible(shortened(value, LONGEST_VALUE)) + '"';
  }

  /**
   * Writes a path or a name for pasting into a shell. A leading "-" gets "./" before it, so that it
   * is not read as an option.
   */
  public static String forShell(String word) {
    return asOneWord(word.startsWith("-") ? "./" + word : word);
  }

  /** Puts text in shell quotes, if it needs them to stay one argument. */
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

  /** Escapes control characters, zero-width characters, and those that look like a space. */
  public static String visible(String text) {
    StringBuilder shown = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      switch (c) {
        case '\n' -> shown.append("\\n");
        case '\r' -> shown.append("\\r");
        case '\t' -> shown.append("\\t");
        default -> shown.append(isHidden(c) ? escape(c) : Character.toString(c));
      }
    }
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

  /**
   * Formats a percentage. It never rounds to 0% or 100%, which would hide the few rows that differ.
   */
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

  /** Lists the first items with commas between, and counts the rest, as in "and 3 more". */
  public static String some(Collection<String> items) {
    String first = items.stream().limit(LONGEST_LIST).collect(joining(", "));
    int more = items.size() - LONGEST_LIST;
    return more > 0 ? first + " and " + number(more) + " more" : first;
  }

  /** Returns the known name that {@code name} is most likely a typo of. */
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

  /** Suggests the nearest known name, or lists the choices if none is near. */
  public static String didYouMean(String name, Collection<String> known) {
    return nearest(name, known)
        .map(near -> "Did you mean '" + near + "'?")
        .orElseGet(() -> known.isEmpty() ? "There are none." : "Choose from " + some(known) + ".");
  }
}
