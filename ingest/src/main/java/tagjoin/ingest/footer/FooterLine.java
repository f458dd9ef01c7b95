package tagjoin.ingest.footer;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import tagjoin.common.message.Phrases;
import tagjoin.formats.csv.Dialect;
import tagjoin.spec.Footer;

/**
 * One line of a table's {@code footer}. It is matched against a record's values, so it holds
 * however the file was saved: "Total,*,{sum amount}" matches {@code "Total";;;1234,50;}.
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
  private final List<FooterFindings.Claim> figures = new ArrayList<>();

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
    for (Matcher figure = Footer.FIGURE.matcher(line); figure.find(); done = figure.end()) {
      String more = Objects.requireNonNullElse(figure.group("more"), "0").replace(" ", "");
      figures.add(new FooterFindings.Claim(0, figure.group("column"), Long.parseLong(more), ""));
      regex
          .append(textRegex(line.substring(done, figure.start()), dialect))
          .append(figure.group("column") == null ? COUNT : SUM);
    }
    regex.append(textRegex(line.substring(done), dialect)).append(BETWEEN + "*");
    this.pattern =
        Pattern.compile(
            withStars(regex.toString()),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL);
  }

  /** What lies between two stars keeps its first match, or many stars would take for ever. */
  private static String withStars(String regex) {
    String[] pieces = regex.split(STAR, -1);
    return IntStream.range(0, pieces.length)
        .mapToObj(
            i ->
                i == 0
                    ? pieces[i]
                    : i == pieces.length - 1 ? ".*?" + pieces[i] : "(?>.*?" + pieces[i] + ")")
        .collect(joining());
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

  /** The figures in a record with these values, or empty if it is not this line. */
  public Optional<List<FooterFindings.Claim>> match(List<String> values, long origin) {
    // A star may stand for empty values at the end, which the file need not have.
    String text =
        values.stream().map(value -> unquoted(value).strip()).collect(joining(BETWEEN))
            + BETWEEN.repeat(declared.length());
    Matcher match = pattern.matcher(text);
    if (text.length() > LONGEST + values.size() || !match.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        IntStream.range(0, figures.size())
            .mapToObj(
                i ->
                    new FooterFindings.Claim(
                        origin,
                        figures.get(i).column(),
                        figures.get(i).more(),
                        match.group(i + 1).strip()))
            .toList());
  }

  @Override
  public String toString() {
    return Phrases.quoted(declared);
  }
}
