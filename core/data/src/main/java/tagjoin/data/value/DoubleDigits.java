package tagjoin.data.value;

import java.util.stream.LongStream;
import tagjoin.data.bytes.Digits;
import tagjoin.data.text.Decimal;

/**
 * Finds the decimal digits of a double of everyday size, from about 1e-10 to 1e15, with exact
 * 128-bit arithmetic and no objects. Its methods return false for any other double, which {@link
 * Floats} then leaves to a library.
 *
 * <p>A double is m·2^q. With k digits after the point it is m·2^q·10^k = m·5^k / 2^s, where s =
 * -q-k. So one multiplication and one shift give the digits, and the bits that are shifted out tell
 * how far the double lies from them. In the same unit, the next double is 5^k away.
 */
final class DoubleDigits {
  private static final int DOUBLE_BITS = 53;
  private static final int FLOAT_BITS = 24;

  /** Any two decimals of so many digits are different doubles, or different floats. */
  private static final int DOUBLE_DIGITS = 15;

  private static final int FLOAT_DIGITS = 6;
  private static final int LARGEST_SHIFT = 62;
  private static final long[] FIVES = LongStream.iterate(1, five -> 5 * five).limit(28).toArray();

  private DoubleDigits() {}

  /** Finds the decimal with the fewest digits that reads back as this double, or as this float. */
  static boolean findShortest(double value, boolean single, Decimal into) {
    int bits = single ? FLOAT_BITS : DOUBLE_BITS;
    int exponent = Math.getExponent(value);
    if (value == (long) value) {
      into.set((long) value, 0);
      return exponent < bits - 1;
    }
    long mantissa = mantissaOf(value) >>> (DOUBLE_BITS - bits);
    // 1233 / 4096 is log10(2). The count of digits before the point is this, or one more.
    int wholeDigits = ((exponent * 1233) >> 12) + 1;
    int sure = single ? FLOAT_DIGITS : DOUBLE_DIGITS;
    for (int scale = Math.max(1, sure - 1 - wholeDigits); ; scale++) {
      int shift = bits - 1 - exponent - scale;
      if (scale >= FIVES.length || shift < 1 || shift > LARGEST_SHIFT) {
        return false;
      }
      long digits = round(mantissa, scale, shift);
      long distance = Math.abs(mantissa * FIVES[scale] - (digits << shift));
      if (2 * distance < FIVES[scale]) {
        into.set(value < 0 ? -digits : digits, scale);
        // Below a power of two, the next double is only half as far away.
        return distance == 0 || Long.bitCount(mantissa) > 1;
      }
    }
  }

  /** True only if rounding the double at the last digit of {@code number} gives that number. */
  static boolean roundsTo(double value, Decimal number) {
    long shift = DOUBLE_BITS - 1 - Math.getExponent(value) - number.scale();
    return number.precision() <= Digits.MOST
        && number.scale() >= 0
        && number.scale() < FIVES.length
        && shift >= 1
        && shift <= LARGEST_SHIFT
        && round(mantissaOf(value), (int) number.scale(), (int) shift)
            == Math.abs(number.coefficient());
  }

  private static long mantissaOf(double value) {
    long leadingBit = 1L << (DOUBLE_BITS - 1);
    return (Double.doubleToRawLongBits(value) & (leadingBit - 1)) | leadingBit;
  }

  /** Rounds mantissa·5^scale / 2^shift to the nearest whole number, and a tie to the even one. */
  private static long round(long mantissa, int scale, int shift) {
    long low = mantissa * FIVES[scale];
    long whole = Math.multiplyHigh(mantissa, FIVES[scale]) << (Long.SIZE - shift) | low >>> shift;
    long rest = low & ((1L << shift) - 1);
    return whole + (rest + (whole & 1) > 1L << (shift - 1) ? 1 : 0);
  }
}
