package tagjoin.formats.csv;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.row.Fields;

/**
 * The fast path of {@link CsvReader}. It turns a well-formed record of a {@link Dialect#isSimple
 * simple} dialect into a row, eight bytes at a time.
 *
 * <ol>
 *   <li>{@link UnquotedRunDecoder} copies the plain start of the record, which is usually all of
 *       it.
 *   <li>The rest is copied word by word, with each delimiter replaced by {@link Fields#END}, up to
 *       the next quote or line end.
 *   <li>A quoted field is copied without its quotes, and step 2 goes on after it.
 * </ol>
 *
 * <p>It gives up on anything else, and {@link LibraryDecoder} then decides.
 */
final class ByteDecoder {
  static final int GAVE_UP = -1;

  private final byte delimiter;
  private final byte quote;
  private final long delimiters;
  private final Punctuation marks;
  private final UnquotedRunDecoder plain;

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
    marks = new Punctuation(dialect);
    padded = dialect.padded();
    plain = new UnquotedRunDecoder(delimiter, marks);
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
    bitsSeen = 0;
    spansLines = false;
    if (padded) {
      return decodeRest(in, start, limit, row, 0, 1);
    }
    int at = plain.copy(in, start, out);
    int fields = 1 + plain.delimitersPassed();
    if (!LineEnds.isLineEnd(in[at])) {
      return decodeRest(in, at, limit, row, at - start, fields);
    }
    endRow(row, at - start, fields);
    return at;
  }

  /** Goes on from {@code start}, where {@code done} bytes of the row are written. */
  private int decodeRest(byte[] in, int start, int limit, Bytes row, int done, int fieldsBegun) {
    byte[] out = row.array();
    int at = start;
    int o = done;
    int fields = fieldsBegun;
    long seen = 0;
    while (true) {
      long word = Swar.word(in, at);
      long ends = Swar.matches(word, delimiters);
      long stops = padded ? marks.stopsIn(word) | ends : marks.stopsIn(word);
      Swar.putWord(out, o, word | Swar.widen(ends));
      if (stops == 0) {
        fields += Swar.count(ends);
        seen |= marks.unusualIn(word);
        at += Long.BYTES;
        o += Long.BYTES;
        continue;
      }
      long before = (stops - 1) & ~stops;
      fields += Swar.count(ends & before);
      seen |= marks.unusualIn(word) & before;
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
        if (LineEnds.isLineEnd(in[at])) {
          break;
        }
      }
    }
    endRow(row, o, fields);
    bitsSeen |= seen;
    return at;
  }

  private void endRow(Bytes row, int length, int fields) {
    row.array()[length] = Fields.END;
    row.setLength(length + 1);
    width = fields;
  }

  /** Copies what is between quotes, and returns the position after the closing one. */
  private int copyQuoted(byte[] in, int start, int limit, byte[] out, int to) {
    int at = start;
    int o = to;
    while (true) {
      long word = Swar.word(in, at);
      long stops = marks.stopsIn(word);
      int plain = Swar.first(stops);
      Swar.putWord(out, o, word);
      bitsSeen |= marks.unusualIn(word) & (stops - 1) & ~stops;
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
}
