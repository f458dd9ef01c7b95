package tagjoin.data.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.LongStream;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Digits;
import tagjoin.data.bytes.Int128;
import tagjoin.data.bytes.Swar;

/**
 * An exact decimal number of any length. Unlike a {@link BigDecimal} it can be changed, so a loop
 * over rows makes no objects. It holds the digits without the zeros at either end, and a power of
 * ten: -120.50 is "1205" and -1. So equal numbers have equal parts.
 */
public final class Decimal {
  /** Beyond this many zeros an exponent is kept, so that 1e999999999 stays short. */
  public static final int MOST_ZEROS = 40;

  /** An {@link Int128} holds any number of so many digits. */
  public static final int DIGITS_IN_128_BITS = 38;

  private static final long[] TENS =
      LongStream.iterate(1, ten -> 10 * ten).limit(Digits.MOST + 1).toArray();
  private static final long ZEROS = Swar.repeated('0');
  private static final int DIGITS_IN_AN_INT = 9;
  private static final int BILLION = 1_000_000_000;

  private final Bytes digits = new Bytes();
  private final Int128 magnitude = new Int128();
  private boolean negative;
  private long exponent;

  /** Ten to a power from 0 to 18. */
  public static long tenTo(int power) {
    return TENS[power];
  }

  /** Starts a number, which {@link #readDigits} and {@link #finish} complete. */
  void clear() {
    digits.clear();
  }

  /** Appends the digits at the cursor, and returns how many there were. */
  int readDigits(Cursor in) {
    byte[] bytes = in.bytes;
    byte[] kept = digits.reserve(in.end - in.at);
    int count = digits.length();
    int start = in.at;
    int at = start;
    for (; at < in.end && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
      kept[count] = bytes[at];
      count += count > 0 || bytes[at] > '0' ? 1 : 0;
    }
    digits.setLength(count);
    in.at = at;
    return at - start;
  }

  /** Makes the number its digits times ten to the {@code power}. */
  void finish(boolean isNegative, long power) {
    int count = digits.length();
    while (count > 0 && digits.array()[count - 1] == '0') {
      count--;
    }
    negative = isNegative;
    exponent = count == 0 ? 0 : power + digits.length() - count;
    digits.setLength(count);
  }

  /** Sets it to {@code unscaled} with {@code scale} digits after the point. */
  public Decimal set(long unscaled, int scale) {
    magnitude.set(unscaled);
    return set(magnitude, scale);
  }

  public Decimal set(Int128 unscaled, int scale) {
    boolean isNegative = unscaled.high() < 0;
    magnitude.set(unscaled);
    if (isNegative) {
      magnitude.negate();
    }
    digits.clear();
    addMagnitude();
    finish(isNegative, -scale);
    return this;
  }

  private void addMagnitude() {
    if (magnitude.high() == 0 && magnitude.low() >= 0) {
      Digits.add(magnitude.low(), 1, digits);
    } else {
      long last = magnitude.divideBy(BILLION);
      addMagnitude();
      Digits.add(last, DIGITS_IN_AN_INT, digits);
    }
  }

  /** Divides it by ten to the {@code places}. */
  public Decimal movePointLeft(int places) {
    exponent -= precision() == 0 ? 0 : places;
    return this;
  }

  /** Whether it has a minus sign, which zero may have too. */
  public boolean isNegative() {
    return negative;
  }

  /** The number of digits from the first to the last that is not zero. */
  public int precision() {
    return digits.length();
  }

  /** Digits after the point. It is negative for a number that ends in zeros: -2 for 1200. */
  public long scale() {
    return -exponent;
  }

  /** Digits before the point. It is negative for a number that starts with zeros: -1 for 0.01. */
  public long wholeDigits() {
    return digits.length() + exponent;
  }

  /** The number times ten to its {@link #scale}. It must have at most 18 digits. */
  public long coefficient() {
    long size = Digits.read(digits.array(), 0, digits.length());
    return negative ? -size : size;
  }

  public boolean isSameAs(Decimal other) {
    return exponent == other.exponent
        && (negative == other.negative || precision() == 0)
        && Arrays.equals(
            digits.array(), 0, precision(), other.digits.array(), 0, other.precision());
  }

  /** Whether a decimal type with so many digits, and so many after the point, holds it. */
  public boolean fits(int precision, int scale) {
    return scale() <= scale && (precision() == 0 || wholeDigits() <= precision - scale);
  }

  /** Gives the number times ten to the {@code scale}. It must {@link #fits fit} in 38 digits. */
  public void toUnscaled(int scale, Int128 into) {
    int count = digits.length();
    int zeros = (int) (exponent + scale);
    if (count + zeros <= Digits.MOST) {
      into.set(coefficient() * TENS[zeros]);
      return;
    }
    into.set(0);
    for (int at = 0; at < count; at += Digits.MOST) {
      int stop = Math.min(count, at + Digits.MOST);
      into.multiplyAdd(TENS[stop - at], Digits.read(digits.array(), at, stop));
    }
    for (; zeros > 0; zeros -= Digits.MOST) {
      into.multiplyAdd(TENS[Math.min(zeros, Digits.MOST)], 0);
    }
    if (negative) {
      into.negate();
    }
  }

  /** Its {@link #scale} must fit an {@code int}. */
  public BigDecimal toBigDecimal() {
    if (precision() <= Digits.MOST) {
      return BigDecimal.valueOf(coefficient(), Math.toIntExact(scale()));
    }
    BigInteger size = new BigInteger(digits.toText());
    return new BigDecimal(negative ? size.negate() : size, Math.toIntExact(scale()));
  }

  /** Whether {@link #addTo} writes an exponent. */
  public boolean needsAnExponent() {
    return exponent > MOST_ZEROS || wholeDigits() < -MOST_ZEROS;
  }

  /** Adds the one spelling that all equal numbers share: "+007.50" and "75e-1" give "7.5". */
  public void addTo(Bytes out) {
    if (needsAnExponent()) {
      addSign(out);
      out.add(digits.array(), 0, digits.length());
      out.add(("e" + exponent).getBytes(US_ASCII));
    } else {
      addWithScale((int) Math.max(0, scale()), out);
    }
  }

  /** Adds it with {@code scale} digits after the point, which must be enough: 7.5 as "7.50". */
  public void addWithScale(int scale, Bytes out) {
    addSign(out);
    addDigits((int) wholeDigits(), scale, out);
  }

  /** Adds a number other than zero as Java writes a large or a small double: "1.25E7". */
  public void addScientific(Bytes out) {
    addSign(out);
    addDigits(1, Math.max(1, precision() - 1), out);
    out.add('E');
    if (wholeDigits() < 1) {
      out.add('-');
    }
    Digits.add(Math.abs(wholeDigits() - 1), 1, out);
  }

  private void addSign(Bytes out) {
    if (negative && precision() > 0) {
      out.add('-');
    }
  }

  /** Puts the point after {@code whole} digits, and fills the places around them with zeros. */
  private void addDigits(int whole, int scale, Bytes out) {
    int before = Math.max(1, whole);
    int length = before + (scale == 0 ? 0 : 1 + scale);
    int start = out.length();
    byte[] to = out.reserve(length);
    for (int at = 0; at < length; at += Long.BYTES) {
      Swar.putWord(to, start + at, ZEROS);
    }
    int inWhole = Math.max(0, Math.min(whole, digits.length()));
    copyDigits(0, inWhole, to, start);
    to[start + before] = '.';
    copyDigits(inWhole, digits.length(), to, start + before + 1 + Math.max(0, -whole));
    out.setLength(start + length);
  }

  /** Copies a word at a time, and leaves the bytes after the last digit as they are. */
  private void copyDigits(int from, int to, byte[] out, int start) {
    for (int at = from, next = start; at < to; at += Long.BYTES, next += Long.BYTES) {
      long mask = Swar.firstBytes(to - at);
      Swar.putWord(
          out, next, (Swar.word(digits.array(), at) & mask) | (Swar.word(out, next) & ~mask));
    }
  }

  /** As {@link #addTo} spells it. */
  @Override
  public String toString() {
    Bytes text = new Bytes();
    addTo(text);
    return text.toText();
  }
}
