package tagjoin.ingest.footer;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import tagjoin.data.text.Texts;

/** The words with which exports end a table. */
public final class FooterWords {
  private static final String TOTALS =
      "(?:grand |sub-? ?)?totals?|sum|summe|gesamt\\w*|totaal|totale|合计|总计|合計";
  private static final String OTHERS =
      "(?:closing |ending |final )?balance|(?:end|schluss)?saldo|solde|trailer|trl|footer|eof|end"
          + " of (?:file|report|data)";
  private static final String COUNTS = "rows?|records?|lines|count";

  private static final Pattern TOTALS_LABEL =
      Pattern.compile("(?:" + TOTALS + ")(?: ?[:(].*| (?:rows|records).*)?");
  private static final Pattern LABEL =
      Pattern.compile(
          "(?:"
              + TOTALS
              + "|"
              + OTHERS
              + "|(?:row |record )?count)(?: ?[:(].*| (?:rows|records|amount|for|of)\\b.*)?");
  private static final Pattern ANYWHERE =
      Pattern.compile("(?<!\\p{L})(?:" + TOTALS + "|" + OTHERS + "|" + COUNTS + ")(?!\\p{L})");
  private static final Pattern COUNT =
      Pattern.compile("(?<!\\p{L})(?:" + COUNTS + "|trailer|trl|eof)(?!\\p{L})");

  private FooterWords() {}

  /** "Total" and "Sum (EUR)", but not "Total Oil". */
  public static boolean isTotalsLabel(String value) {
    return TOTALS_LABEL.matcher(Texts.caseless(value)).matches();
  }

  /**
   * Whether the whole value labels a footer line, as "Total", "Closing balance" and "TRAILER" do.
   */
  public static boolean isLabel(String value) {
    return LABEL.matcher(Texts.caseless(value)).matches();
  }

  /** Whether any such word is in the text, as in "(2 rows affected)". */
  public static boolean areIn(String value) {
    // Most rows start with an id, and sniffing asks this of hundreds in each file.
    return !StringUtils.isNumeric(value) && ANYWHERE.matcher(Texts.caseless(value)).find();
  }

  /** Whether a number in this line may be a count of rows. */
  public static boolean speaksOfACount(String line) {
    return COUNT.matcher(Texts.caseless(line)).find();
  }
}
