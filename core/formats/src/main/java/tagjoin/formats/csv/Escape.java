package tagjoin.formats.csv;

import tagjoin.spec.CsvSettings;

/**
 * What the table's {@code escape} means: its character, where it counts, and what it stands for.
 */
final class Escape {

  /** For a dialect with no escape. No byte equals its mark. */
  private static final int NO_MARK = 0x100;

  private static final String MYSQL_CODES = "0bnrtZ";
  private static final String MYSQL_VALUES = "\0\b\n\r\t\u001a";

  private final int mark;
  private final boolean mysql;
  private final byte quote;
  private final Delimiter delimiter;

  Escape(Dialect dialect) {
    String declared = dialect.escape();
    mysql = CsvSettings.MYSQL_ESCAPE.equals(declared);
    mark = declared == null ? NO_MARK : mysql ? '\\' : declared.charAt(0);
    quote = dialect.quoteByte();
    delimiter = new Delimiter(dialect);
  }

  /**
   * Whether the byte at {@code at} is an escape, so that it and the next byte stand for one byte of
   * the value.
   */
  boolean isAt(byte[] in, int at, int limit, boolean insideQuotes) {
    if (in[at] != mark || at + 1 >= limit) {
      return false;
    }
    byte next = in[at + 1];
    if (mark == '\\') {
      // Spark leaves a backslash outside quotes alone, as in CORP\tom.
      return mysql || (insideQuotes && (next == quote || next == mark));
    }
    return next == quote
        || next == mark
        || LineEnds.isLineEnd(next)
        || delimiter.isAt(in, at + 1, limit);
  }

  /** What an escape followed by {@code next} stands for. */
  byte valueOf(byte next) {
    int code = mysql ? MYSQL_CODES.indexOf(next) : -1;
    return code < 0 ? next : (byte) MYSQL_VALUES.charAt(code);
  }

  /**
   * Whether a field is MySQL's null. Only here can it be told from an escaped backslash and an N.
   */
  boolean isNull(byte[] in, int start, int end) {
    return mysql && end - start == 2 && in[start] == mark && in[start + 1] == 'N';
  }
}
