package tagjoin.ingest.fixedwidth;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tagjoin.common.json.Json;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.text.Texts;
import tagjoin.ingest.footer.FooterWords;
import tagjoin.ingest.source.SourceFile;
import tagjoin.ingest.text.TextRecord;
import tagjoin.spec.Width;

/**
 * Detects a header or a trailer that the table does not declare. Any line can be cut at the widths,
 * so it would pass for a row.
 */
final class OddLines {
  private static final Pattern HEADER = Pattern.compile("(?i)(?:hdr|header)(?!\\p{L})|H\\d{6,} *$");

  /** A trailer that is only its record type and figures. */
  private static final Pattern BARE_TRAILER = Pattern.compile("T\\d{3,} *");

  private static final Pattern FIRST_WORD = Pattern.compile("^\\s*(\\p{L}*)");

  private OddLines() {}

  static int lengthOf(TextRecord line) {
    return line.text().codePointCount(0, line.text().length());
  }

  /**
   * Throws if the first line has the columns' names, starts as a header record does, or alone has
   * another length.
   */
  static void refuseHeader(SourceFile file, List<TextRecord> first, List<Width> widths) {
    if (first.isEmpty()) {
      return;
    }
    List<String> pieces = new LineCutter(widths).pieces(first.get(0).text());
    long names =
        IntStream.range(0, Math.min(pieces.size(), widths.size()))
            .filter(
                i -> Texts.caseless(pieces.get(i)).equals(Texts.caseless(widths.get(i).column())))
            .count();
    if (2 * names > widths.size()
        || standsOut(
            first.get(0),
            first.subList(1, first.size()),
            widths,
            text -> HEADER.matcher(text).lookingAt())) {
      throw TagjoinException.unfitData(
          "%s: This line, %s, looks like a header, and would be read as a row. To drop it, %s. If"
              + " it is data, %s.",
          file.line(first.get(0).line()),
          Message.value(first.get(0).text()),
          SettingChange.ofTable("skip_lines", first.get(0).line()).after("set"),
          SettingChange.ofTable("skip_lines", 0).after("set"));
    }
  }

  /**
   * The advice to declare a footer, if the last line starts with a word such as TRL or alone is
   * short.
   */
  static Optional<Message> trailerIn(List<TextRecord> last, List<Width> widths) {
    if (last.isEmpty()) {
      return Optional.empty();
    }
    TextRecord line = last.get(last.size() - 1);
    if (!standsOut(
        line,
        last.subList(0, last.size() - 1),
        widths,
        text -> hasALabel(text) || BARE_TRAILER.matcher(text).matches())) {
      return Optional.empty();
    }
    String pattern = firstWord(line.text()).isEmpty() ? "*" : firstWord(line.text()) + "*";
    return Optional.of(
        Message.of(
            "This line, %s, looks like a footer or is cut short. To drop it, %s; {rows} or {sum"
                + " COLUMN} in place of the star checks that figure. If it is data, %s.",
            Message.value(line.text()),
            SettingChange.ofTable("footer", Message.ofValues("[" + Json.write(pattern) + "]"))
                .after("give the table"),
            SettingChange.ofTable("footer", "none").after("set")));
  }

  /** Whether it starts with a word such as TRL or Total. */
  static boolean hasALabel(String text) {
    return FooterWords.isLabel(firstWord(text));
  }

  private static boolean standsOut(
      TextRecord line, List<TextRecord> others, List<Width> widths, Predicate<String> hasTheWord) {
    int full = new LineCutter(widths).fullWidth();
    return (hasTheWord.test(line.text())
            && others.stream().map(TextRecord::text).noneMatch(hasTheWord))
        || (lengthOf(line) < full
            && others.size() > 2
            && others.stream().allMatch(other -> lengthOf(other) == full));
  }

  private static String firstWord(String text) {
    Matcher word = FIRST_WORD.matcher(text);
    return word.find() ? word.group(1) : "";
  }
}
