package tagjoin.data.text;

import tagjoin.data.bytes.Digits;

/**
 * Reads the commonest decimals, such as "-12.50", eight digits at a time. {@link NumberParser}
 * reads those too, and all the others, but takes several times as long.
 */
public final class ShortDecimals {
  public static final long NONE = Long.MIN_VALUE;

  private ShortDecimals() {}

  /**
   * The number times ten to the {@code scale}. It is {@link #NONE} for any other spelling, and
   * unless the result is a whole number of at most 18 digits.
   *
   * @param bytes must have the spare bytes of a {@code Bytes}
   * @param mark the decimal mark
   */
  public static long unscaled(byte[] bytes, int start, int end, int scale, char mark) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int fraction = Math.max(0, Math.min(scale, end - first - 2));
    while (fraction > 0 && bytes[end - fraction - 1] != mark) {
      fraction--;
    }
    int point = fraction == 0 ? end : end - fraction - 1;
    if (point <= first || point - first + scale > Digits.MOST) {
      return NONE;
    }
    long whole = Digits.read(bytes, first, point);
    long rest = Digits.read(bytes, end - fraction, end);
    long number = whole * Decimal.tenTo(scale) + rest * Decimal.tenTo(scale - fraction);
    return (whole | rest) < 0 ? NONE : first > start ? -number : number;
  }
}
