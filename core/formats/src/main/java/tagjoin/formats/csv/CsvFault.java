package tagjoin.formats.csv;

import java.io.IOException;
import tagjoin.common.message.EnumNames;
import tagjoin.common.message.Phrases;

/** A fault after which nothing more in a CSV file can be trusted. */
public final class CsvFault extends IOException {
  private static final long serialVersionUID = 1;

  /** What went wrong. */
  public enum Kind {
    NOT_UTF8,
    QUOTE_NEVER_CLOSES,
    QUOTE_OPEN_PAST_LIMIT,
    RECORD_PAST_LIMIT
  }

  private final Kind kind;
  private final long line;
  private final boolean backslashBeforeQuote;

  CsvFault(Kind kind, long line, boolean backslashBeforeQuote) {
    super(EnumNames.of(kind).replace('-', ' ') + " after " + Phrases.count(line, "line"));
    this.kind = kind;
    this.line = line;
    this.backslashBeforeQuote = backslashBeforeQuote;
  }

  public Kind kind() {
    return kind;
  }

  /** The line of the fault, counted as {@link CsvReader#line} counts. */
  public long line() {
    return line;
  }

  /** Whether the record has what looks like an escaped quote, though the dialect has no escape. */
  public boolean hasBackslashBeforeQuote() {
    return backslashBeforeQuote;
  }
}
