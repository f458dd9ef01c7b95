package tagjoin.data.value;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Digits;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.Notation;
import tagjoin.data.text.NumberParser;

/**
 * Converts doubles, or floats, to and from decimal numbers, with the same result on every JDK. A
 * float is passed as the double that equals it.
 */
public final class Floats {
  /** A double gives back any number of so many digits, unless it is near the ends of its range. */
  private static final int DIGITS_IN_A_DOUBLE = 15;

  private static final int NEAR_THE_ENDS = 300;

  /** A double is exactly a decimal of at most 767 digits, but no one writes one that long. */
  private static final int MOST_DIGITS = 400;

  /** No integer column holds a larger magnitude. */
  private static final double LARGEST_INTEGER = 0x1p64;

  private final boolean single;
  private final NumberParser parser = NumberParser.forText(Notation.PLAIN);
  private final Decimal digits = new Decimal();
  private final Bytes text = new Bytes();
  private char[] chars = new char[0];

  /** {@code single} is true for floats. */
  Floats(boolean single) {
    this.single = single;
  }

  /** A long that sorts as the double does. -0.0 comes before 0.0, and NaN after infinity. */
  public static long toOrdered(double value) {
    return flipIfNegative(Double.doubleToLongBits(value));
  }

  public static double fromOrdered(long ordered) {
    return Double.longBitsToDouble(flipIfNegative(ordered));
  }

  /** The bits of negative doubles sort in reverse. */
  private static long flipIfNegative(long bits) {
    return bits ^ ((bits >> (Long.SIZE - 1)) & Long.MAX_VALUE);
  }

  /** NaN or an infinity, as files spell them; else null. */
  static @Nullable Double nonFinite(byte[] bytes, int start, int end) {
    String word = new String(bytes, start, end - start, UTF_8).strip().replace('−', '-');
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }

  /** The double or the float that is nearest to a number. It is infinite if that is too large. */
  double nearest(Decimal number) {
    if (number.precision() == 0) {
      return number.isNegative() ? -0.0 : 0.0;
    }
    if (!single
        && number.precision() <= DIGITS_IN_A_DOUBLE
        && number.scale() >= 0
        && number.scale() <= Digits.MOST) {
      // Both are exact as doubles, so the division rounds only once.
      return (double) number.coefficient() / (double) Decimal.tenTo((int) number.scale());
    }
    text.clear();
    number.addTo(text);
    chars = chars.length < text.length() ? new char[2 * text.length()] : chars;
    for (int i = 0; i < text.length(); i++) {
      chars[i] = (char) text.array()[i];
    }
    return single
        ? NumberInput.parseFloat(chars, 0, text.length(), true)
        : NumberInput.parseDouble(chars, 0, text.length(), true);
  }

  /** Whether a double gives back every digit that was written: 0.1 does, 2^53 + 1 does not. */
  boolean keepsEveryDigit(double value, Decimal written) {
    if (written.precision() <= DIGITS_IN_A_DOUBLE
        && Math.abs(written.wholeDigits()) < NEAR_THE_ENDS) {
      return true;
    }
    if (value == 0 || Double.isInfinite(value) || written.precision() > MOST_DIGITS) {
      return false;
    }
    if (DoubleDigits.roundsTo(value, written)) {
      return true;
    }
    BigDecimal exact = written.toBigDecimal();
    MathContext asWritten = new MathContext(written.precision(), RoundingMode.HALF_EVEN);
    return shortest(value, digits).toBigDecimal().compareTo(exact) == 0
        || new BigDecimal(value).round(asWritten).compareTo(exact) == 0;
  }

  /** The number with the fewest digits that reads back as {@code value}, which must be finite. */
  private Decimal shortest(double value, Decimal into) {
    if (!DoubleDigits.findShortest(value, single, into)) {
      parse(
          single ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true),
          into);
    }
    return into;
  }

  /**
   * The number that a finite value counts as. Where an integer could equal it, that has every
   * digit: the shortest digits of 2^60 end in 847000, which is another integer.
   */
  Decimal toDecimal(double value, Decimal into) {
    if (value != Math.rint(value) || Math.abs(value) > LARGEST_INTEGER) {
      return shortest(value, into);
    }
    if (Math.abs(value) < LARGEST_INTEGER / 2) {
      return into.set((long) value, 0);
    }
    parse(new BigDecimal(value).toString(), into);
    return into;
  }

  private void parse(String number, Decimal into) {
    byte[] bytes = number.getBytes(US_ASCII);
    parser.parse(bytes, 0, bytes.length, into);
  }

  /** Adds the fewest digits that read back as the value, laid out as Java does: 5.0, 2.0E23. */
  void print(double value, Bytes out) {
    if (value == 0 || !Double.isFinite(value)) {
      out.add(Double.toString(value).getBytes(US_ASCII));
    } else if (shortest(value, digits).wholeDigits() > 7 || digits.wholeDigits() < -2) {
      digits.addScientific(out);
    } else {
      digits.addWithScale((int) Math.max(1, digits.scale()), out);
    }
  }
}
