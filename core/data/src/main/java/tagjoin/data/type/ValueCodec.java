package tagjoin.data.type;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tagjoin.data.text.Numbers;

/**
 * Converts between a typed value and its text, and refuses any conversion that would lose
 * something. Integers, dates and times are a {@code Long}, in the units that Parquet stores. {@link
 * LongCodec} is the fast path for those.
 */
public final class ValueCodec {
  /** No number that fits a type is longer, and BigDecimal is slow on long ones. */
  public static final int LONGEST_NUMBER = 400;

  /** A double gives back any number of so many digits, unless it is near the ends of its range. */
  private static final int DIGITS_IN_A_DOUBLE = 15;

  private ValueCodec() {}

  /** The text that {@code text} comes back as after being stored, or null if it does not fit. */
  public static @Nullable String canonical(ColumnType type, String text) {
    Object value = parse(type, text);
    return value == null ? null : format(type, value);
  }

  /** The value, or null if {@code text} does not fit {@code type} without loss. */
  public static @Nullable Object parse(ColumnType type, String text) {
    String tidy = type.plain(text);
    if (tidy == null) {
      return null;
    }
    try {
      return switch (type.kind()) {
        case STRING, JSON, ANY_NUMBER, ANY_MOMENT, NESTED -> text;
        case INTEGER, UNSIGNED -> integer(type, tidy);
        case DECIMAL -> decimal(type, tidy);
        case DOUBLE -> floatingPoint(tidy);
        case FLOAT -> Float.valueOf(tidy);
        case BOOLEAN -> bool(tidy);
        case DATE -> Times.epochDay(tidy);
        case TIMESTAMP, UTC_TIMESTAMP -> Times.ticks(Times.dateTime(tidy), type.scale());
        case TIME, UTC_TIME -> Times.ticks(Times.timeOfDay(tidy), type.scale());
        case INT96, UTC_INT96 -> Times.withinJulianDays(Times.dateTime(tidy));
        case UUID -> UUID.fromString(tidy);
        case BINARY -> HexFormat.of().parseHex(tidy);
      };
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException doesNotFit) {
      return null;
    }
  }

  public static String format(ColumnType type, Object value) {
    return switch (type.kind()) {
      case STRING, JSON, ANY_NUMBER, ANY_MOMENT, NESTED, INTEGER, BOOLEAN, UUID -> value.toString();
      case DOUBLE -> Floats.text((double) (Double) value);
      case FLOAT -> Floats.text((float) (Float) value);
      case UNSIGNED -> Long.toUnsignedString((Long) value);
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case DATE -> LocalDate.ofEpochDay((Long) value).toString();
      case TIMESTAMP -> Times.text(Times.fromTicks((Long) value, type.scale()));
      case UTC_TIMESTAMP -> Times.text(Times.fromTicks((Long) value, type.scale())) + "Z";
      case TIME, UTC_TIME -> Times.timeText(Times.fromTicks((Long) value, type.scale()));
      case INT96, UTC_INT96 -> Times.text((LocalDateTime) value);
      case BINARY -> HexFormat.of().formatHex((byte[]) value);
    };
  }

  /** The value that a long encodes in this type. For a decimal, the long is its unscaled value. */
  public static Object fromLong(ColumnType type, long value) {
    return type.kind() == ColumnType.Kind.DECIMAL
        ? BigDecimal.valueOf(value, type.scale())
        : Long.valueOf(value);
  }

  /** A date or a timestamp of any range and unit, or null. One with an offset becomes UTC. */
  public static @Nullable LocalDateTime moment(String text) {
    try {
      return Times.dateTime(text);
    } catch (DateTimeException none) {
      return null;
    }
  }

  private static BigDecimal number(String text) {
    String canonical = text.length() > LONGEST_NUMBER ? null : Numbers.canonical(text);
    BigDecimal number = canonical == null ? null : new BigDecimal(canonical);
    if (number == null || Math.abs((long) number.scale()) > LONGEST_NUMBER) {
      throw new NumberFormatException();
    }
    return number;
  }

  private static @Nullable Long integer(ColumnType type, String text) {
    BigInteger number = number(text).toBigIntegerExact();
    boolean fits =
        type.kind() == ColumnType.Kind.UNSIGNED
            ? number.signum() >= 0 && number.bitLength() <= type.precision()
            : number.bitLength() < type.precision();
    return fits ? number.longValue() : null;
  }

  private static @Nullable BigDecimal decimal(ColumnType type, String text) {
    BigDecimal number = number(text).setScale(type.scale(), RoundingMode.UNNECESSARY);
    return number.precision() <= type.precision() ? number : null;
  }

  /** A double fits if it gives back every digit that was written: 0.1 does, 2^53 + 1 does not. */
  private static @Nullable Double floatingPoint(String text) {
    Double nonFinite = Floats.nonFinite(text);
    if (nonFinite != null) {
      return nonFinite;
    }
    BigDecimal written = number(text).stripTrailingZeros();
    double value = Double.parseDouble(text);
    if (written.precision() <= DIGITS_IN_A_DOUBLE
        && Math.abs(written.scale()) <= DIGITS_IN_A_DOUBLE) {
      return value;
    }
    boolean fits =
        new BigDecimal(Floats.text(value)).compareTo(written) == 0
            || new BigDecimal(value)
                    .round(new MathContext(written.precision(), RoundingMode.HALF_EVEN))
                    .compareTo(written)
                == 0;
    return fits ? value : null;
  }

  private static @Nullable Boolean bool(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> Boolean.TRUE;
      case "false", "f", "no", "n", "0" -> Boolean.FALSE;
      default -> null;
    };
  }
}
