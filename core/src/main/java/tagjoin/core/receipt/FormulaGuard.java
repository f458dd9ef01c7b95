package tagjoin.core.receipt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Pattern;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Row;

/**
 * Puts an apostrophe before each cell that a spreadsheet would run as a formula. A plain number
 * needs none.
 */
public final class FormulaGuard {
  private static final Pattern NUMBER =
      Pattern.compile("[+-](?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");

  private final Bytes fields = new Bytes();
  private final Row guarded = new Row();

  /** Valid until the next call. */
  public Row of(Row row) {
    fields.clear();
    int copied = row.start();
    for (int at = row.start(); at < row.end(); ) {
      int end = Fields.endOf(row.bytes(), at);
      if (wouldRun(row.bytes(), at, end)) {
        fields.add(row.bytes(), copied, at);
        fields.add('\'');
        copied = at;
      }
      at = end + 1;
    }
    fields.add(row.bytes(), copied, row.end());
    return guarded.view(fields, row.origin());
  }

  /** Whether a value is what {@link #of} makes of the text after its first character. */
  static boolean isGuarded(String value) {
    if (!value.startsWith("'")) {
      return false;
    }
    Row rest = Row.of(List.of(value.substring(1)));
    return wouldRun(rest.bytes(), rest.start(), rest.end() - 1);
  }

  private static boolean wouldRun(byte[] bytes, int start, int end) {
    int at = start;
    // Some spreadsheets trim a cell before they look at it.
    while (bytes[at] >= 0 && bytes[at] <= ' ') {
      at++;
    }
    if (bytes[at] == '+' || bytes[at] == '-') {
      return !NUMBER.matcher(new String(bytes, at, end - at, UTF_8)).matches();
    }
    return bytes[at] == '=' || bytes[at] == '@' || bytes[start] == '\t' || bytes[start] == '\r';
  }
}
