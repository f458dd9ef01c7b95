package tagjoin.data.type;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Fields;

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
  private static final int DIGITS_IN_AN_INTEGER = 20;
  private static final int KEY_BITS = 2 * Long.SIZE - 1;

  /** A day well before the last that Java's calendar has. */
  private static final long LAST_SECOND =
      LocalDate.MAX.minusYears(1).toEpochDay() * FastValueParser.SECONDS_PER_DAY;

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
                            <= ColumnType.MOST_DIGITS));
  }

  public boolean isOfMoments() {
    return comparison == ComparisonRule.MOMENTS;
  }

  /** Encodes a field from a column of type {@code own}. Returns false if it is null. */
  public boolean read(ColumnType own, byte[] bytes, int start, int end, SortKey into) {
    if (start == end) {
      return false;
    }
    long plain =
        own.notation() != null
            ? FastValueParser.NONE
            : isOfMoments()
                ? FastValueParser.epochSecond(bytes, start, end)
                : comparison == ComparisonRule.EXACT_NUMBERS
                    ? FastValueParser.scaled(bytes, start, end, scale)
                    : FastValueParser.NONE;
    if (plain == FastValueParser.NONE) {
      return read(
          own, requireNonNull(Fields.value(bytes, start, end)), RoundingMode.UNNECESSARY, into);
    }
    if (isOfMoments()) {
      into.set(plain, FastValueParser.nano(bytes, start, end));
    } else {
      into.set(plain >> (Long.SIZE - 1), plain);
    }
    return true;
  }

  /**
   * Encodes any text, and returns false if it is no value of the type. A number that falls between
   * two sort keys is rounded.
   */
  public boolean read(ColumnType own, String text, RoundingMode rounding, SortKey into) {
    String normalized = comparison.normalize(own, text);
    if (normalized == null
        || (comparison == ComparisonRule.EXACT_NUMBERS && Floats.nonFinite(normalized) != null)) {
      return false;
    }
    if (isOfMoments()) {
      LocalDateTime time = requireNonNull(ValueCodec.moment(normalized));
      into.set(time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND));
    } else if (comparison == ComparisonRule.EXACT_NUMBERS) {
      // Only a number far beyond any type's digits keeps its exponent.
      if (normalized.contains("e")) {
        return false;
      }
      setExact(new BigDecimal(normalized), rounding, into);
    } else {
      setDouble(normalized, into);
    }
    return true;
  }

  private void setExact(BigDecimal number, RoundingMode rounding, SortKey into) {
    BigInteger scaled = number.setScale(scale, rounding).unscaledValue();
    if (scaled.bitLength() <= KEY_BITS) {
      into.set(scaled.shiftRight(Long.SIZE).longValue(), scaled.longValue());
    } else if (scaled.signum() < 0) {
      into.setLeast();
    } else {
      into.setGreatest();
    }
  }

  private static void setDouble(String normalized, SortKey into) {
    double nearest = Double.parseDouble(normalized);
    boolean largeInteger = Math.abs(nearest) >= 0x1p53 && Math.abs(nearest) <= 0x1p64;
    long distance =
        largeInteger ? new BigDecimal(normalized).subtract(new BigDecimal(nearest)).longValue() : 0;
    into.set(inOrder(Double.doubleToLongBits(nearest + 0.0)), MIDDLE + distance);
  }

  /**
   * Makes a double's bits sort like its value, since those of a negative one sort in reverse.
   * Applying it twice gives the bits back.
   */
  private static long inOrder(long bits) {
    return bits ^ ((bits >> (Long.SIZE - 1)) & Long.MAX_VALUE);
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
      return key -> addToDouble(key, amount);
    }
    return key -> key.advance(distance.high(), distance.low());
  }

  /** Adds in decimal arithmetic, so that 0.1 plus 0.7 reaches 0.8. */
  private void addToDouble(SortKey key, BigDecimal amount) {
    double nearest = Double.longBitsToDouble(inOrder(key.high()));
    if (Double.isFinite(nearest)) {
      BigDecimal value =
          new BigDecimal(Floats.plain(nearest, false)).add(BigDecimal.valueOf(key.low() - MIDDLE));
      setDouble(value.add(amount).toString(), key);
    }
  }

  /**
   * Makes an inclusive end an exclusive one. A date covers its whole day, which in {@code zone} may
   * have 23 or 25 hours.
   */
  public static SortKey toExclusiveEnd(SortKey end, boolean isADate, @Nullable String zone) {
    if (!isADate) {
      return end.next();
    }
    end.advance(FastValueParser.SECONDS_PER_DAY, 0);
    return zone == null || end.high() > LAST_SECOND ? end : toNearestMidnight(end, ZoneId.of(zone));
  }

  private static SortKey toNearestMidnight(SortKey key, ZoneId zone) {
    Instant noon = Instant.ofEpochSecond(key.high() + FastValueParser.SECONDS_PER_DAY / 2);
    return key.set(LocalDate.ofInstant(noon, zone).atStartOfDay(zone).toEpochSecond(), 0);
  }
}
