package tagjoin.ingest.footer;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import tagjoin.common.message.Phrases;
import tagjoin.formats.csv.Dialect;
import tagjoin.spec.Figure;

/**
 * One line of a table's {@code footer} or of its {@code control}. It is matched against a record's
 * values, so it matches however the file was saved: "Total,*,{sum amount}" matches {@code
 * "Total";;;1234,50;}.
 */
public final class FooterLine {
  /** Stands between two values. No text has it. */
  private static final String BETWEEN = "\uFFFF";

  private static final String STAR = "\uFFFE";

  /** A character, or a plural that a night with one row makes singular. */
  private static final Pattern PIECE = Pattern.compile("(?is)\\b(row|record|line)s\\b|.");

  private static final String USUAL_SEPARATORS = ",;|\t";
  private static final String COUNT = "(\\d{1,3}(?:[,.' ]\\d{3})++|\\d+)";
  private static final String SUM = "([-+−]? ?[\\d.,][\\d.,'’\\p{Zs}]*[-+]?)";
  private static final int LONGEST = 4096;

  private final String declared;
  private final String quote;
  private final Pattern pattern;
  private final List<Figure> figures = new ArrayList<>();

  public FooterLine(String declared, Dialect dialect) {
    this.declared = declared;
    this.quote = dialect.quote();
    String separators = USUAL_SEPARATORS + dialect.delimiter();
    String line =
        StringUtils.stripEnd(
            unquoted(declared)
                .strip()
                .replace(dialect.delimiter(), dialect.delimiter().substring(0, 1)),
            separators + " ");
    StringBuilder regex = new StringBuilder();
    int done = 0;
    for (Matcher placeholder = Figure.PATTERN.matcher(line);
        placeholder.find();
        done = placeholder.end()) {
      Figure figure = Figure.of(placeholder);
      figures.add(figure);
      regex
          .append(textRegex(line.substring(done, placeholder.start()), dialect))
          .append(regexOf(figure));
    }
    regex.append(textRegex(line.substring(done), dialect)).append(BETWEEN + "*");
    this.pattern =
        Pattern.compile(
            withStars(regex.toString()),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
  }

  private static String regexOf(Figure figure) {
    String width = "{" + figure.width() + "})";
    return switch (figure.kind()) {
      case ROWS, BYTES ->
          figure.width() == 0 ? COUNT : "((?= {0," + (figure.width() - 1) + "}\\d)[ \\d]" + width;
      case SUM -> figure.width() == 0 ? SUM : "([-+ \\d.,]" + width;
      case SHA256 -> "(\\p{XDigit}{64})";
      case MD5 -> "(\\p{XDigit}{32})";
    };
  }

  /**
   * Replaces each star with a wildcard. The text between two stars is an atomic group, because
   * backtracking over many stars would take too long.
   */
  private static String withStars(String regex) {
    String[] pieces = regex.split(STAR, -1);
    for (int i = 1; i < pieces.length; i++) {
      pieces[i] = i == pieces.length - 1 ? ".*?" + pieces[i] : "(?>.*?" + pieces[i] + ")";
    }
    return String.join("", pieces);
  }

  private static String textRegex(String text, Dialect dialect) {
    return PIECE
        .matcher(text)
        .results()
        .map(
            piece -> {
              String c = piece.group();
              if (piece.group(1) != null) {
                return piece.group(1) + "s?";
              }
              if (USUAL_SEPARATORS.contains(c) || dialect.delimiter().startsWith(c)) {
                return " *+(?:" + BETWEEN + "|" + Pattern.quote(c) + ") *+";
              }
              return c.equals("*") ? STAR : c.equals(" ") ? " *+" : Pattern.quote(c);
            })
        .collect(joining());
  }

  private String unquoted(String text) {
    return text.replace("\"", "").replace(quote, "");
  }

  /**
   * The counts and sums in a record with these values, or empty if the record does not match this
   * line.
   */
  public Optional<List<FooterFindings.Claim>> match(List<String> values, long origin) {
    // A star may stand for empty values at the end, which the file need not have.
    String text =
        values.stream().map(value -> unquoted(value).strip()).collect(joining(BETWEEN))
            + BETWEEN.repeat(declared.length());
    Matcher match = pattern.matcher(text);
    if (text.length() > LONGEST + values.size() || !match.matches()) {
      return Optional.empty();
    }
    List<FooterFindings.Claim> found = new ArrayList<>();
    for (Figure figure : figures) {
      String written = match.group(found.size() + 1).strip();
      found.add(new FooterFindings.Claim(origin, figure, written));
    }
    return Optional.of(found);
  }

  @Override
  public String toString() {
    return Phrases.quoted(declared);
  }
}
