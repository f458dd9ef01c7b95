package tagjoin.formats.csv;

import tagjoin.data.bytes.Swar;

/**
 * Finds the bytes in a word that a CSV decoder cannot simply copy. Only the first marked byte is
 * certain: later ones may be false positives.
 */
final class Punctuation {
  /** After an XOR with this, exactly the bytes from LF to 0x0F are below six. A tab is not. */
  private static final long LOW_NIBBLES = Swar.repeated(0x0F);

  private final long quotes;

  // These are instance fields because the JIT would rebuild constants for every word, in four
  // instructions each on ARM.
  private final long ones = Swar.repeated(1);
  private final long sixes = Swar.repeated(6);
  private final long backslashes = Swar.repeated('\\');

  Punctuation(Dialect dialect) {
    // A dialect without quotes searches for line feeds instead, which are stops anyway.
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

  /** Marks whatever {@link #stopsIn} or {@link #unusualIn} finds. */
  long anyIn(long word) {
    return (stopsOrHighIn(word) | unusualIn(word)) & Swar.HIGH_BITS;
  }

  private long stopsOrHighIn(long word) {
    return ((word ^ quotes) - ones) | ((word ^ LOW_NIBBLES) - sixes);
  }
}
