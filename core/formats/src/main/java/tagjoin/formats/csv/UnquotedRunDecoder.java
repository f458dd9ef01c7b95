package tagjoin.formats.csv;

import tagjoin.data.bytes.Swar;
import tagjoin.data.row.Fields;

/**
 * Decodes a record up to its first quote, backslash or non-ASCII byte. For most records that is the
 * whole of it. Since no byte has its high bit set, each word takes half the steps that it would in
 * {@link ByteDecoder}.
 */
final class UnquotedRunDecoder {
  /**
   * The most bytes that one call copies. The delimiters are counted in the eight bytes of a word,
   * whose sum must fit in one byte.
   */
  private static final int MOST_BYTES = 248;

  private final long delimiters;
  private final Punctuation marks;
  private final long toEnd;

  private int delimitersPassed;

  UnquotedRunDecoder(byte delimiter, Punctuation marks) {
    this.delimiters = Swar.repeated(delimiter);
    this.marks = marks;
    this.toEnd = Byte.toUnsignedLong(Fields.END) - delimiter;
  }

  int delimitersPassed() {
    return delimitersPassed;
  }

  /**
   * Copies from {@code start} to the start of {@code out}, each delimiter swapped for a field's
   * end. It returns where it stopped: at a line end, at a byte that is not plain, or anywhere in a
   * long record.
   */
  int copy(byte[] in, int start, byte[] out) {
    long counts = 0;
    for (int at = 0; at < MOST_BYTES; at += Long.BYTES) {
      long word = Swar.word(in, start + at);
      long ends = (~((word ^ delimiters) + ~Swar.HIGH_BITS) & Swar.HIGH_BITS) >>> 7;
      long stops = marks.anyIn(word);
      Swar.putWord(out, at, word + ends * toEnd);
      if (stops != 0) {
        delimitersPassed = Swar.sumOfBytes(counts + (ends & (((stops & -stops) >>> 7) - 1)));
        return start + at + Swar.first(stops);
      }
      counts += ends;
    }
    delimitersPassed = Swar.sumOfBytes(counts);
    return start + MOST_BYTES;
  }
}
