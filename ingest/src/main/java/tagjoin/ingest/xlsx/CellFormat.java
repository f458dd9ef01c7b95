package tagjoin.ingest.xlsx;

import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a cell's number format says about the meaning of its value, such as that it is a date.
 *
 * @param digits how many a format of zeros alone, such as 00000, pads a number to
 */
record CellFormat(Meaning meaning, int digits) {
  static final CellFormat GENERAL = new CellFormat(Meaning.NUMBER, 0);

  /** Quoted text, escapes, padding, and brackets for colours, conditions and locales. */
  private static final Pattern LITERAL =
      Pattern.compile("\"[^\"]*+\"|[\\\\_*].|\\[(?!(?:h++|m++|s++)])[^]]*+]|am/pm|a/p");

  private static final Pattern FRACTION_OF_A_SECOND = Pattern.compile("(s]?) ?[.,]0+");
  private static final Pattern DIGIT = Pattern.compile("[0#?]|general");

  /** A word that has only the letters of dates and times, which USD and Uhr do not. */
  private static final Pattern FIELDS =
      Pattern.compile("(?<!\\p{IsLatin})(?:[ymdhsegbtz]++|aaaa?)(?!\\p{IsLatin})");

  /** The longest number format that Excel accepts, in characters. */
  private static final int LONGEST_CODE = 255;

  enum Meaning {
    NUMBER,
    DATE,
    DATE_AND_TIME,
    TIME,
    /** A length of time, as under [h]:mm. */
    ELAPSED,
    /** A date in Japan and Korea, and a time in China. The file does not say which. */
    DATE_OR_TIME
  }

  static CellFormat of(String code) {
    String start = code.substring(0, Math.min(code.length(), LONGEST_CODE));
    if (start.matches("0+")) {
      return new CellFormat(Meaning.NUMBER, start.length());
    }
    String bare = LITERAL.matcher(start.toLowerCase(Locale.ROOT)).replaceAll(" ");
    for (String section : FRACTION_OF_A_SECOND.matcher(bare).replaceAll("$1").split(";", -1)) {
      String fields =
          FIELDS.matcher(section).results().map(MatchResult::group).collect(Collectors.joining());
      // Some writers put a literal 00:00:00 after a date.
      if (DIGIT.matcher(section).find() && !fields.contains("yy")) {
        return GENERAL;
      }
      Meaning meaning =
          section.contains("[") && !fields.isEmpty() ? Meaning.ELAPSED : ofFields(fields);
      if (meaning != Meaning.NUMBER) {
        return new CellFormat(meaning, 0);
      }
    }
    return GENERAL;
  }

  private static Meaning ofFields(String fields) {
    boolean time = fields.contains("h") || fields.contains("s");
    boolean date =
        fields.contains("y")
            || fields.contains("d")
            || fields.contains("aaa")
            || (fields.contains("m") && !time);
    if (date) {
      return time ? Meaning.DATE_AND_TIME : Meaning.DATE;
    }
    return time ? Meaning.TIME : Meaning.NUMBER;
  }

  /** A format that has only a number in the file. From 27 on, most are East Asian or Thai. */
  static CellFormat builtIn(int id) {
    Meaning meaning =
        switch (id) {
          case 14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58, 71, 72, 73, 74, 81 ->
              Meaning.DATE;
          case 22, 77 -> Meaning.DATE_AND_TIME;
          case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> Meaning.TIME;
          case 46, 79 -> Meaning.ELAPSED;
          case 34, 35, 52, 53, 55, 56 -> Meaning.DATE_OR_TIME;
          default -> Meaning.NUMBER;
        };
    return meaning == Meaning.NUMBER ? GENERAL : new CellFormat(meaning, 0);
  }
}
