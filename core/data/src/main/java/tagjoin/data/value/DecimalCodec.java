package tagjoin.data.value;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Int128;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.NumberParser;
import tagjoin.data.text.ShortDecimals;
import tagjoin.data.type.ColumnType;

/**
 * Decimals, whose value is the number without its point. Parquet allows more than the 38 digits
 * that fit 128 bits. Such a type has no {@link #value}, and its cells are text.
 */
final class DecimalCodec extends ValueCodec {
  private final NumberParser parser;
  private final Decimal number = new Decimal();
  private final boolean isWide;
  private final char mark;
  private final Int128 above = new Int128();
  private final Int128 below = new Int128();

  DecimalCodec(ColumnType type) {
    super(type);
    parser = NumberParser.forType(type.notation());
    mark = type.decimalMark();
    isWide = type.precision() > Decimal.DIGITS_IN_128_BITS;
    number.set(1, 0).toUnscaled(Math.min(type.precision(), Decimal.DIGITS_IN_128_BITS), above);
    below.set(above).negate();
  }

  @Override
  public boolean parse(byte[] bytes, int start, int end) {
    long unscaled =
        isWide ? ShortDecimals.NONE : ShortDecimals.unscaled(bytes, start, end, type.scale(), mark);
    if (unscaled == ShortDecimals.NONE) {
      spelling = Spelling.UNKNOWN;
      return parseAny(bytes, start, end);
    }
    spelling = isPlain(bytes, start, end, unscaled) ? Spelling.PLAIN : Spelling.OWN;
    value.set(unscaled);
    return isInRange();
  }

  private boolean parseAny(byte[] bytes, int start, int end) {
    boolean fits =
        parser.parse(bytes, start, end, number) && number.fits(type.precision(), type.scale());
    if (fits && !isWide) {
      number.toUnscaled(type.scale(), value);
    }
    return fits;
  }

  @Override
  public boolean hasValue() {
    return !isWide;
  }

  @Override
  public boolean isInRange() {
    return below.isBefore(value) && value.isBefore(above);
  }

  @Override
  public void print(Bytes out) {
    (isWide ? number : number.set(value, type.scale())).addWithScale(type.scale(), out);
  }

  /** Whether a short decimal has all its decimal places, and no needless zero or sign. */
  private boolean isPlain(byte[] bytes, int start, int end, long unscaled) {
    int first = unscaled < 0 ? start + 1 : start;
    int point = type.scale() == 0 ? end : end - type.scale() - 1;
    return point > first
        && (point == end || bytes[point] == '.')
        && (bytes[first] > '0' || (bytes[first] == '0' && point == first + 1));
  }
}
