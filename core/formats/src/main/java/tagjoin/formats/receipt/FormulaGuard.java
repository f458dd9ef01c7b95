package tagjoin.formats.receipt;

import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;

/**
 * Puts an apostrophe before what a spreadsheet would run as a formula, and takes it off again. A
 * value that already looks guarded gets one more, so that taking one off always gives it back.
 */
public final class FormulaGuard {
  private static final String PLAIN_NUMBER = "[+-](?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?";

  /** Some spreadsheets trim a cell before they look at it. */
  private static final String FORMULA =
      "(?:[\\t\\r]|[\\x00-\\x20]*+(?!" + PLAIN_NUMBER + "\\z)[=@+-])";

  private static final Pattern STARTS_A_FORMULA = Pattern.compile(FORMULA);
  private static final Pattern GUARDED = Pattern.compile("'++" + FORMULA);

  /**
   * A number such as -625,50, which needs no guard: digits and separators cannot call a function.
   * "+49 30 1" is not one.
   */
  private static final Pattern NUMBER = Pattern.compile(" *+(?:-\\d[\\d.,' ]*+|\\+\\d[\\d.,']*+)");

  /** In much of Europe a spreadsheet starts a cell at each semicolon, whatever the quotes. */
  private static final String AFTER_A_SEMICOLON = "(?='*+[\\s\"]*+[=@+-])";

  private static final Pattern SEMICOLON = Pattern.compile(";" + AFTER_A_SEMICOLON);
  private static final Pattern GUARDED_SEMICOLON = Pattern.compile(";'" + AFTER_A_SEMICOLON);

  private FormulaGuard() {}

  public static String add(String value) {
    boolean needsOne =
        GUARDED.matcher(value).lookingAt()
            || (STARTS_A_FORMULA.matcher(value).lookingAt() && !NUMBER.matcher(value).matches());
    return (needsOne ? "'" : "") + SEMICOLON.matcher(value).replaceAll(";'");
  }

  public static String remove(String value) {
    String whole = GUARDED_SEMICOLON.matcher(value).replaceAll(";");
    return GUARDED.matcher(whole).lookingAt() ? whole.substring(1) : whole;
  }

  /** Changes each value of a row that is not null. */
  public static Row changeEach(Row row, UnaryOperator<String> change) {
    Bytes fields = new Bytes();
    for (int at = row.start(); at < row.end(); ) {
      int end = Fields.endOf(row.bytes(), at);
      String value = Fields.value(row.bytes(), at, end);
      Fields.add(fields, value == null ? null : change.apply(value));
      at = end + 1;
    }
    return new Row().view(fields, row.origin());
  }

  /** Whether a receipt of format 1, which added no second apostrophe, guarded this value. */
  static boolean isGuardedOnce(String value) {
    return GUARDED.matcher(value).lookingAt() && !value.startsWith("''");
  }
}
