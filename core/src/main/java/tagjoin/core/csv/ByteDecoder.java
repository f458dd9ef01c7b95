package tagjoin.core.csv;

import tagjoin.core.row.Bytes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Swar;

/**
 * Turns a well-formed record of a {@link Dialect#isSimple simple} dialect into a row, eight bytes
 * at a time. It gives up on anything else, and {@link LibraryDecoder} then has the last word.
 */
final class ByteDecoder {
  static final int GAVE_UP = -1;
  private static final long ONES = Swar.repeated(1);
  private static final long BACKSLASHES = Swar.repeated('\\');
  private static final long LINE_FEEDS = Swar.repeated('\n');

  /**
   * After an exclusive or with the first, the bytes from LF to 0x0F are those below the second. A
   * tab is not.
   */
  private static final long LOW_NIBBLES = Swar.repeated(0x0F);

  private static final long SIXES = Swar.repeated(6);

  private final byte delimiter;
  private final byte quote;
  private final long delimiters;
  private final long quotes;

  /** Whether the loop must stop at each delimiter to drop the space after it. */
  private final boolean padded;

  private int width;
  private long bitsSeen;
  private boolean spansLines;
  private int written;

  ByteDecoder(Dialect dialect) {
    delimiter = (byte) dialect.delimiter().charAt(0);
    quote = dialect.quoteByte();
    delimiters = Swar.repeated(delimiter);
    // With no quote, stopping at line feeds twice over changes nothing.
    quotes = dialect.quote().isEmpty() ? LINE_FEEDS : Swar.repeated(quote);
    padded = dialect.padded();
  }

  int width() {
    return width;
  }

  /** Whether the record is surely ASCII without a backslash. */
  boolean isPlain() {
    return (bitsSeen & Swar.HIGH_BITS) == 0;
  }

  boolean spansLines() {
    return spansLines;
  }

  /**
   * Decodes the record at {@code start}, and returns the position of its line end.
   *
   * @param in has a line feed at {@code limit}, which stops the loop without a test of its own
   */
  int decode(byte[] in, int start, int limit, Bytes row) {
    row.clear();
    byte[] out = row.reserve(limit - start + 1);
    int at = start;
    int o = 0;
    int fields = 1;
    long seen = 0;
    bitsSeen = 0;
    spansLines = false;
    while (true) {
      long word = Swar.word(in, at);
      long ends = Swar.matches(word, delimiters);
      long stops = padded ? stopsIn(word) | ends : stopsIn(word);
      Swar.putWord(out, o, word | Swar.widen(ends));
      if (stops == 0) {
        fields += Swar.count(ends);
        seen |= unusualIn(word);
        at += Long.BYTES;
        o += Long.BYTES;
        continue;
      }
      long before = (stops - 1) & ~stops;
      fields += Swar.count(ends & before);
      seen |= unusualIn(word) & before;
      at += Swar.first(stops);
      o += Swar.first(stops);
      if (LineEnds.isLineEnd(in[at])) {
        break;
      } else if (in[at] == delimiter) {
        fields++;
        o++;
        at += padded && in[at + 1] == ' ' ? 2 : 1;
      } else if (in[at] != quote || (o > 0 && out[o - 1] != Fields.END)) {
        // A quote counts only at the start of a field.
        at++;
        o++;
      } else {
        at = copyQuoted(in, at + 1, limit, out, o);
        if (at == GAVE_UP) {
          return GAVE_UP;
        }
        o = written;
      }
    }
    out[o] = Fields.END;
    row.setLength(o + 1);
    width = fields;
    bitsSeen |= seen;
    return at;
  }

  /** Copies what is between quotes, and returns the position after the closing one. */
  private int copyQuoted(byte[] in, int start, int limit, byte[] out, int to) {
    int at = start;
    int o = to;
    while (true) {
      long word = Swar.word(in, at);
      long stops = stopsIn(word);
      int plain = Swar.first(stops);
      Swar.putWord(out, o, word);
      bitsSeen |= unusualIn(word) & (stops - 1) & ~stops;
      at += plain;
      o += plain;
      if (stops == 0) {
        continue;
      }
      if (at >= limit) {
        return GAVE_UP;
      }
      if (in[at] == quote && in[at + 1] != quote) {
        written = o;
        return in[at + 1] == delimiter || LineEnds.isLineEnd(in[at + 1]) ? at + 1 : GAVE_UP;
      }
      spansLines |= LineEnds.isLineEnd(in[at]);
      at += in[at] == quote ? 2 : 1;
      o++;
    }
  }

  /**
   * Marks the first quote, line end or rare control character. Marks after the first may be false.
   */
  private long stopsIn(long word) {
    return (((word ^ quotes) - ONES) | ((word ^ LOW_NIBBLES) - SIXES)) & ~word & Swar.HIGH_BITS;
  }

  /** Sets a high bit if the word has a backslash or is not ASCII. */
  private static long unusualIn(long word) {
    return word | ((word ^ BACKSLASHES) - ONES);
  }
}
