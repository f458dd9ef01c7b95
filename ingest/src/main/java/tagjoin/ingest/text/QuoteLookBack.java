package tagjoin.ingest.text;

import tagjoin.formats.csv.Dialect;
import tagjoin.formats.csv.LineEnds;

/**
 * Tells whether a position in a CSV file is inside quotes, from the bytes just before it.
 *
 * <p>Only runs of quotes matter. A run of even length changes nothing. An odd one at the start of a
 * field switches between inside and outside. An odd one anywhere else leaves the reader outside,
 * whatever came before: it either closes a field or is plain text. So the answer is the parity of
 * the switches since the last such run, which in most files is a few lines back. If the bytes hold
 * no such run, the answer is a guess. {@code Coverage} detects a wrong guess, and the file is then
 * read again as one split.
 */
final class QuoteLookBack {
  private QuoteLookBack() {}

  /** {@code before} are the bytes up to the position, whose own byte must not be a quote. */
  static boolean isInsideQuotes(byte[] before, Dialect dialect) {
    byte quote = dialect.quoteByte();
    boolean inside = false;
    boolean oddRun = false;
    for (int at = before.length - 1; at >= 0; at--) {
      if (before[at] == quote) {
        oddRun = !oddRun;
      } else if (oddRun) {
        if (before[at] != dialect.delimiter().charAt(0) && !LineEnds.isLineEnd(before[at])) {
          return inside;
        }
        inside = !inside;
        oddRun = false;
      }
    }
    return inside != oddRun;
  }
}
