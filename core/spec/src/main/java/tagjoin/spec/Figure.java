package tagjoin.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A placeholder in a line of a {@link Footer} or a {@link Control}, such as {@code {sum amount}}.
 * The input must agree with what stands in its place.
 *
 * @param column the one whose sum it is, and otherwise null
 * @param more how much greater than the rows a count is meant to be
 * @param width the characters that it takes, as in {@code {rows:9}}, or 0 if the line does not say
 */
public record Figure(Kind kind, @Nullable String column, long more, int width) {
  public static final Pattern PATTERN =
      Pattern.compile(
          "\\{(?<kind>rows|sum|bytes|sha256|md5)(?::(?<width>[1-9]\\d?))?(?:(?<!sum)(?<more> *[+-]"
              + " *\\d{1,9})? *| +(?<column>[^{}]+))}");

  /** The first two describe rows, and the others the bytes of one file. */
  public enum Kind {
    ROWS,
    SUM,
    BYTES,
    SHA256,
    MD5
  }

  /** The figure that {@link #PATTERN} has found. */
  public static Figure of(Matcher found) {
    return new Figure(
        Kind.valueOf(found.group("kind").toUpperCase(Locale.ROOT)),
        found.group("column"),
        Long.parseLong(Objects.requireNonNullElse(found.group("more"), "0").replace(" ", "")),
        Integer.parseInt(Objects.requireNonNullElse(found.group("width"), "0")));
  }

  public static List<Figure> allIn(List<String> lines) {
    List<Figure> figures = new ArrayList<>();
    for (String line : lines) {
      for (Matcher found = PATTERN.matcher(line); found.find(); ) {
        figures.add(of(found));
      }
    }
    return figures;
  }

  /** The columns whose sums these lines have. */
  public static List<String> summedIn(List<String> lines) {
    return allIn(lines).stream()
        .flatMap(figure -> Stream.ofNullable(figure.column()))
        .distinct()
        .toList();
  }

  /** Whether it has a column exactly if it is a sum, and adds to nothing but a count of rows. */
  public boolean makesSense() {
    return (column != null) == (kind == Kind.SUM) && (more == 0 || kind == Kind.ROWS);
  }

  public boolean isOfBytes() {
    return kind != Kind.ROWS && kind != Kind.SUM;
  }
}
