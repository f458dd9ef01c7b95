package tagjoin.formats.csv;

/**
 * Finds where a record ends, whether or not it is well formed, so that a malformed record does not
 * take its neighbours with it. A quote opens only at the start of a field, and only line ends
 * outside quotes count.
 */
final class RecordEndFinder {
  static final int NO_END = -1;

  private final Delimiter delimiter;
  private final byte quote;
  private final Escape escape;
  private int openQuote;

  RecordEndFinder(Dialect dialect) {
    delimiter = new Delimiter(dialect);
    quote = dialect.quoteByte();
    escape = new Escape(dialect);
  }

  /** After {@link #NO_END}, the position of the quote that is still open, or {@link #NO_END}. */
  int openQuote() {
    return openQuote;
  }

  /** The position of the line end that closes the record at {@code start}, or {@link #NO_END}. */
  int findEnd(byte[] in, int start, int limit, boolean insideQuotes) {
    openQuote = insideQuotes ? start : NO_END;
    int fieldStart = insideQuotes ? NO_END : start;
    int at = start;
    while (at < limit) {
      byte b = in[at];
      if (escape.isAt(in, at, limit, openQuote != NO_END)) {
        at += 2;
      } else if (openQuote != NO_END) {
        boolean doubled = b == quote && at + 1 < limit && in[at + 1] == quote;
        openQuote = b == quote && !doubled ? NO_END : openQuote;
        at += doubled ? 2 : 1;
      } else if (LineEnds.isLineEnd(b)) {
        return at;
      } else if (delimiter.isAt(in, at, limit)) {
        at = delimiter.nextField(in, at, limit);
        fieldStart = at;
      } else {
        openQuote = b == quote && at == fieldStart ? at : NO_END;
        at++;
      }
    }
    return NO_END;
  }
}
