package tagjoin.data.value;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.Moment;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ComparisonRule;

/**
 * Encodes the values of some typed columns as {@link SortKey}s, for as-of joins, range filters and
 * ordering the rows of one key. Two values get the same sort key exactly when they are equal by
 * their {@link ComparisonRule}. The 128 bits are used as follows:
 *
 * <pre>
 * MOMENTS          the second since 1970, then the nanosecond
 * EXACT_NUMBERS    the number times ten to the scale
 * FLOATS, DOUBLES  the nearest double, then how far a large integer lies from it
 * </pre>
 */
public record SortKeyEncoder(ComparisonRule comparison, int scale) {
  static final int DIGITS_IN_AN_INTEGER = 20;
  private static final int KEY_BITS = 2 * Long.SIZE - 1;

  /** A day well before the last that Java's calendar has. */
  private static final long LAST_SECOND =
      LocalDate.MAX.minusYears(1).toEpochDay() * Moment.SECONDS_PER_DAY;

  /** A bias that keeps an integer's distance from its nearest double positive. */
  private static final long MIDDLE = 1L << Integer.SIZE;

  /**
   * The encoder for columns of these types. It is valid only if {@link #canEncodeTogether} is true
   * for them.
   */
  public static SortKeyEncoder of(List<ColumnType> types) {
    return new SortKeyEncoder(
        types.get(0).isMoment()
            ? ComparisonRule.MOMENTS
            : types.stream()
                .map(type -> ComparisonRule.ofNumbers(type, type))
                .max(Comparator.naturalOrder())
                .orElseThrow(),
        types.stream().filter(ColumnType::isNumber).mapToInt(ColumnType::scale).max().orElse(0));
  }

  public static boolean orders(ColumnType type) {
    return !type.isMerged() && (type.isNumber() || type.isMoment());
  }

  /**
   * Whether the types can share an encoder: all are dates or timestamps, or all are numbers that
   * need at most 38 digits together.
   */
  public static boolean canEncodeTogether(List<ColumnType> types) {
    SortKeyEncoder encoder = of(types);
    return types.stream()
        .allMatch(
            type ->
                orders(type)
                    && type.isMoment() == encoder.isOfMoments()
                    && (encoder.comparison != ComparisonRule.EXACT_NUMBERS
                        || encoder.scale
                                + (type.isInteger()
                                    ? DIGITS_IN_AN_INTEGER
                                    : type.precision() - type.scale())
                            <= Decimal.DIGITS_IN_128_BITS));
  }

  public boolean isOfMoments() {
    return comparison == ComparisonRule.MOMENTS;
  }

  /** A reader for the cells of a column of the type {@code own}. */
  public SortKeyReader readerOf(ColumnType own) {
    return new SortKeyReader(this, own);
  }

  void setExact(BigDecimal number, RoundingMode rounding, SortKey into) {
    BigInteger scaled = number.setScale(scale, rounding).unscaledValue();
    if (scaled.bitLength() <= KEY_BITS) {
      into.set(scaled.shiftRight(Long.SIZE).longValue(), scaled.longValue());
    } else if (scaled.signum() < 0) {
      into.setLeast();
    } else {
      into.setGreatest();
    }
  }

  static void setDouble(double nearest, long distance, SortKey into) {
    into.set(Floats.toOrdered(nearest), MIDDLE + distance);
  }

  /**
   * A function that adds an amount to a sort key. The amount must not be negative, and for dates
   * and timestamps it is in whole seconds.
   */
  public Consumer<SortKey> adding(BigDecimal amount) {
    SortKey distance = new SortKey();
    if (isOfMoments()) {
      distance.set(amount.longValueExact(), 0);
    } else if (comparison == ComparisonRule.EXACT_NUMBERS) {
      setExact(amount, RoundingMode.FLOOR, distance);
    } else {
      Floats doubles = new Floats(false);
      Decimal digits = new Decimal();
      return key -> addToDouble(key, amount, doubles, digits);
    }
    return key -> key.advance(distance.high(), distance.low());
  }

  /** Adds in decimal arithmetic, so that 0.1 plus 0.7 reaches 0.8. */
  private static void addToDouble(SortKey key, BigDecimal amount, Floats doubles, Decimal digits) {
    double start = Floats.fromOrdered(key.high());
    if (Double.isFinite(start)) {
      BigDecimal exact =
          doubles
              .toDecimal(start, digits)
              .toBigDecimal()
              .add(BigDecimal.valueOf(key.low() - MIDDLE));
      BigDecimal sum = exact.add(amount);
      double nearest = NumberInput.parseDouble(sum.toString(), true) + 0.0;
      setDouble(nearest, isALargeInteger(nearest) ? distance(sum, nearest) : 0, key);
    }
  }

  /** Whether an integer of this size may lie between two doubles. */
  static boolean isALargeInteger(double nearest) {
    return Math.abs(nearest) >= 0x1p53 && Math.abs(nearest) <= 0x1p64;
  }

  static long distance(BigDecimal number, double nearest) {
    return number.subtract(new BigDecimal(nearest)).longValue();
  }

  /**
   * Makes an inclusive end an exclusive one. A date covers its whole day, which in {@code zone} may
   * have 23 or 25 hours.
   */
  public static SortKey toExclusiveEnd(SortKey end, boolean isADate, @Nullable String zone) {
    if (!isADate) {
      return end.next();
    }
    end.advance(Moment.SECONDS_PER_DAY, 0);
    return zone == null || end.high() > LAST_SECOND ? end : toNearestMidnight(end, ZoneId.of(zone));
  }

  private static SortKey toNearestMidnight(SortKey key, ZoneId zone) {
    Instant noon = Instant.ofEpochSecond(key.high() + Moment.SECONDS_PER_DAY / 2);
    return key.set(LocalDate.ofInstant(noon, zone).atStartOfDay(zone).toEpochSecond(), 0);
  }
}
