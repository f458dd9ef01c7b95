package tagjoin.formats.csv;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;

/**
 * Turns one record of a dialect with an {@link Escape} into a row. commons-csv cannot: it takes
 * every escape for MySQL's, and so finds a tab in {@code CORP\tom}.
 */
final class EscapeDecoder {
  private final Escape escape;
  private final byte quote;
  private final Delimiter delimiter;

  EscapeDecoder(Dialect dialect) {
    escape = new Escape(dialect);
    quote = dialect.quoteByte();
    delimiter = new Delimiter(dialect);
  }

  /** Decodes a record without its line end, and returns the number of fields or MALFORMED. */
  int decode(byte[] in, int start, int end, Bytes row) {
    row.clear();
    row.reserve(end - start + 1);
    int at = start;
    for (int fields = 1; ; fields++) {
      at =
          at < end && in[at] == quote ? addQuoted(in, at + 1, end, row) : addBare(in, at, end, row);
      row.add(Fields.END);
      if (at == end) {
        return fields;
      }
      if (at > end || !delimiter.isAt(in, at, end)) {
        return CsvReader.MALFORMED;
      }
      at = delimiter.nextField(in, at, end);
    }
  }

  /** Returns the position after the closing quote, which is past {@code end} if there is none. */
  private int addQuoted(byte[] in, int start, int end, Bytes row) {
    int at = start;
    while (at < end) {
      if (escape.isAt(in, at, end, true)) {
        row.add(escape.valueOf(in[at + 1]));
        at += 2;
      } else if (in[at] != quote) {
        row.add(in[at++]);
      } else if (at + 1 < end && in[at + 1] == quote) {
        row.add(quote);
        at += 2;
      } else {
        break;
      }
    }
    // As with commons-csv, spaces may follow the closing quote.
    do {
      at++;
    } while (at < end && (in[at] == ' ' || in[at] == '\t') && !delimiter.isAt(in, at, end));
    return at;
  }

  private int addBare(byte[] in, int start, int end, Bytes row) {
    int before = row.length();
    int at = start;
    while (at < end && !delimiter.isAt(in, at, end)) {
      boolean escaped = escape.isAt(in, at, end, false);
      row.add(escaped ? escape.valueOf(in[at + 1]) : in[at]);
      at += escaped ? 2 : 1;
    }
    if (escape.isNull(in, start, at)) {
      row.setLength(before);
    }
    return at;
  }
}
