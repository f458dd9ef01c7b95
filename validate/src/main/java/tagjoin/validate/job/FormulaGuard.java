package tagjoin.validate.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Row;

/**
 * Puts an apostrophe before each cell that a spreadsheet would run as a formula. A plain number
 * needs none.
 */
final class FormulaGuard {
  private static final Pattern NUMBER =
      Pattern.compile("[+-](?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");

  private final Bytes fields = new Bytes();
  private final Row guarded = new Row();

  /** Valid until the next call. */
  Row of(Row row) {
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
