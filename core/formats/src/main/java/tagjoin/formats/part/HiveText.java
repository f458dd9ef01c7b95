package tagjoin.formats.part;

import java.util.Locale;
import java.util.regex.Pattern;

/** Writes users' text into Hive's DDL so that it stays text. */
public final class HiveText {
  /** Hive passes a Parquet column's name through a parser that ends it at most other characters. */
  private static final Pattern NOT_IN_A_NAME = Pattern.compile("[^\\p{L}\\p{M}\\p{N}_-]+");

  private HiveText() {}

  public static String plainName(String column) {
    return NOT_IN_A_NAME.matcher(column).replaceAll("_");
  }

  /**
   * Returns a string literal. Special characters are written in octal, so that none can end the
   * string or the statement, or start one of Hive's variables.
   */
  public static String literal(String text) {
    StringBuilder literal = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean special = c < ' ' || "'\"\\;$".indexOf(c) >= 0;
      literal.append(special ? String.format(Locale.ROOT, "\\%03o", (int) c) : String.valueOf(c));
    }
    return literal.append("'").toString();
  }
}
