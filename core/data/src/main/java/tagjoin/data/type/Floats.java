package tagjoin.data.type;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tagjoin.data.text.Numbers;

/** Converts floats and doubles to and from text, with the same result on every JDK. */
final class Floats {
  /** No integer column holds a larger magnitude. */
  private static final double LARGEST_INTEGER = 0x1p64;

  private Floats() {}

  /** The fewest digits that read back as {@code value}, laid out as Java does: 5.0, 2.0E23. */
  static String text(double value) {
    return NumberOutput.toString(value, true);
  }

  static String text(float value) {
    return NumberOutput.toString(value, true);
  }

  /** NaN or an infinity, as files spell them; else null. */
  static @Nullable Double nonFinite(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }

  /**
   * The value as {@link Numbers#canonical} would spell it. Where an integer could equal it, every
   * digit is given: the shortest digits of 2^60 end in 847000, which is another integer.
   *
   * @param single whether it is a float, which takes fewer digits to tell from its neighbours
   */
  static String plain(double value, boolean single) {
    if (!Double.isFinite(value)) {
      return text(value);
    }
    return value == Math.rint(value) && Math.abs(value) <= LARGEST_INTEGER
        ? new BigDecimal(value).toBigInteger().toString()
        : requireNonNull(Numbers.canonical(single ? text((float) value) : text(value)));
  }
}
