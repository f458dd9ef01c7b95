package tagjoin.validate.diagnose;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.Moment;
import tagjoin.data.text.MomentParser;
import tagjoin.data.text.Notation;
import tagjoin.data.text.NumberParser;

/** Tells whether a tidy text is a number or a date, as {@link Spellings} does, but from bytes. */
final class PlainLiterals {
  private static final int SHORTEST_DATE = "2024-1-1".length();

  private final NumberParser numbers = NumberParser.forText(Notation.PLAIN);
  private final MomentParser dates = new MomentParser(null);
  private final Decimal number = new Decimal();
  private final Moment date = new Moment();

  boolean isANumber(byte[] bytes, int start, int end) {
    return numbers.parse(bytes, start, end, number);
  }

  boolean isADate(byte[] bytes, int start, int end) {
    return end - start >= SHORTEST_DATE && dates.parseDay(bytes, start, end, date);
  }

  /**
   * Adds the text's plain spelling as a date, or else as a number. Returns false if it is neither.
   */
  boolean spell(byte[] bytes, int start, int end, Bytes out) {
    if (isADate(bytes, start, end)) {
      date.addDate(out);
    } else if (isANumber(bytes, start, end)) {
      number.addTo(out);
    } else {
      return false;
    }
    return true;
  }
}
