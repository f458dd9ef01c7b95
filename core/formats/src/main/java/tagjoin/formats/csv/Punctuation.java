package tagjoin.formats.csv;

import tagjoin.data.row.Swar;

/** Finds in eight bytes what a decoder cannot just copy. Marks after the first may be false. */
final class Punctuation {
  /** After an exclusive or with it, the bytes from LF to 0x0F are those below six. A tab is not. */
  private static final long LOW_NIBBLES = Swar.repeated(0x0F);

  private final long quotes;

  // As constants, these would be built anew for every word, in four instructions each on ARM.
  private final long ones = Swar.repeated(1);
  private final long sixes = Swar.repeated(6);
  private final long backslashes = Swar.repeated('\\');

  Punctuation(Dialect dialect) {
    // With no quote, stopping at line feeds twice over changes nothing.
    quotes = Swar.repeated(dialect.quote().isEmpty() ? '\n' : dialect.quoteByte());
  }

  /** Marks a quote, a line end or a rare control character. */
  long stopsIn(long word) {
    return stopsOrHighIn(word) & ~word & Swar.HIGH_BITS;
  }

  /** Sets a high bit if the word has a backslash or is not ASCII. */
  long unusualIn(long word) {
    return word | ((word ^ backslashes) - ones);
  }

  /** Marks all of these. */
  long anyIn(long word) {
    return (stopsOrHighIn(word) | unusualIn(word)) & Swar.HIGH_BITS;
  }

  private long stopsOrHighIn(long word) {
    return ((word ^ quotes) - ones) | ((word ^ LOW_NIBBLES) - sixes);
  }
}
