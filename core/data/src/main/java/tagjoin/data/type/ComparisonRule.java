package tagjoin.data.type;

import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.data.text.Numbers;
import tagjoin.data.type.ColumnType.Kind;

/**
 * The rules by which the values of two typed columns compare. Each rule normalizes a value, so that
 * two values have the same text exactly when they are equal.
 *
 * <pre>
 * ComparisonRule rule = ComparisonRule.between(integer, decimal);
 * rule.normalize(integer, "005")    // "5"
 * rule.normalize(decimal, "5.00")   // "5"
 * </pre>
 */
public enum ComparisonRule {
  /** Integers and decimals compare exactly. Against a number, false is 0 and true is 1. */
  EXACT_NUMBERS,
  /** As {@link #DOUBLES}, where the wider side is a float. */
  FLOATS,
  /**
   * An integer, a float and a double compare exactly, and a decimal is first rounded to a double.
   * -0 equals 0, and NaN and the infinities equal themselves.
   */
  DOUBLES,
  /**
   * Dates and timestamps of any unit. A date is its midnight, and a time with no zone is in UTC.
   */
  MOMENTS,
  BOOLEANS;

  private static final Pattern SHORT_WHOLE_NUMBER = Pattern.compile("-?\\d{1,20}");

  /**
   * The rule for two types. It is null if they have no values in common, or if each value has only
   * one spelling anyway.
   */
  public static @Nullable ComparisonRule between(ColumnType one, ColumnType other) {
    if (one.isMoment() && other.isMoment()) {
      return MOMENTS;
    }
    if (one.kind() == Kind.BOOLEAN && other.kind() == Kind.BOOLEAN) {
      return BOOLEANS;
    }
    return Stream.of(one, other).allMatch(type -> type.isNumber() || type.kind() == Kind.BOOLEAN)
        ? ofNumbers(one, other)
        : null;
  }

  /** The rule for two columns that hold numbers, typed or as text. */
  public static ComparisonRule ofNumbers(ColumnType one, ColumnType other) {
    Set<Kind> kinds = EnumSet.of(one.kind(), other.kind());
    boolean doubles =
        kinds.contains(Kind.DOUBLE)
            || List.of(one, other).contains(ColumnType.DOUBLES_AND_INTEGERS);
    return doubles ? DOUBLES : kinds.contains(Kind.FLOAT) ? FLOATS : EXACT_NUMBERS;
  }

  /** Normalizes a value from a column of type {@code own}. Returns null if it is not valid. */
  public @Nullable String normalize(ColumnType own, String written) {
    String text = own.plain(written);
    if (text == null) {
      return null;
    }
    return switch (this) {
      case EXACT_NUMBERS, FLOATS, DOUBLES -> number(own, text);
      case BOOLEANS -> ValueCodec.canonical(own, text);
      case MOMENTS -> {
        LocalDateTime time = ValueCodec.moment(text);
        yield time == null
            ? null
            : time.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? time.toLocalDate().toString()
                : Times.text(time);
      }
    };
  }

  private @Nullable String number(ColumnType own, String text) {
    if (own.kind() == Kind.BOOLEAN) {
      return Objects.equals(ValueCodec.parse(own, text), true) ? "1" : "0";
    }
    String exact = Numbers.canonical(text);
    if (exact == null) {
      Double nonFinite = Floats.nonFinite(text);
      return nonFinite == null ? null : Floats.text(nonFinite);
    }
    if (this == EXACT_NUMBERS || isInteger(own, exact)) {
      return exact;
    }
    double rounded =
        this == FLOATS || own.kind() == Kind.FLOAT
            ? Float.parseFloat(exact)
            : Double.parseDouble(exact);
    // A finite number that overflows must not equal infinity.
    return Double.isInfinite(rounded) ? exact : Floats.plain(rounded, this == FLOATS);
  }

  /** A number in text counts as an integer if it could be one, and otherwise as a decimal. */
  private static boolean isInteger(ColumnType own, String exact) {
    return own.isText()
        ? SHORT_WHOLE_NUMBER.matcher(exact).matches()
            && new BigInteger(exact).bitLength() <= Long.SIZE
        : own.isInteger();
  }
}
