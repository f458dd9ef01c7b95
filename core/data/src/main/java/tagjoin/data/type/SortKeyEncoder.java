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
 * The order of the values of some typed columns. Two values are at one {@link SortKey} exactly when
 * they are equal by their {@link ComparisonRule}.
 *
 * <pre>
 * MOMENTS          the second since 1970, then the nanosecond
 * EXACT_NUMBERS    the number times ten to the scale
 * FLOATS, DOUBLES  the nearest double, then how far a large integer lies from it
 * </pre>
 */
public record SortKeyEncoder(ComparisonRule comparison, int scale) {
  private static final int DIGITS_IN_AN_INTEGER = 20;
  private static final int POINT_BITS = 2 * Long.SIZE - 1;

  /** A day well before the last that Java's calendar has. */
  private static final long LAST_SECOND =
      LocalDate.MAX.minusYears(1).toEpochDay() * FastValueParser.SECONDS_PER_DAY;

  /** Keeps the distance from a double positive. */
  private static final long MIDDLE = 1L << Integer.SIZE;

  /** It means nothing unless the types {@link #haveOne}. */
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

  /** Whether all are moments, or all are numbers that have at most 38 digits between them. */
  public static boolean haveOne(List<ColumnType> types) {
    SortKeyEncoder axis = of(types);
    return types.stream()
        .allMatch(
            type ->
                orders(type)
                    && type.isMoment() == axis.isOfMoments()
                    && (axis.comparison != ComparisonRule.EXACT_NUMBERS
                        || axis.scale
                                + (type.isInteger()
                                    ? DIGITS_IN_AN_INTEGER
                                    : type.precision() - type.scale())
                            <= ColumnType.MOST_DIGITS));
  }

  public boolean isOfMoments() {
    return comparison == ComparisonRule.MOMENTS;
  }

  /** Finds a value of a column of type {@code own}. False if it is null. */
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
   * The same for any text. False if it is no such value. A number between two points is rounded.
   */
  public boolean read(ColumnType own, String text, RoundingMode rounding, SortKey into) {
    String form = comparison.form(own, text);
    if (form == null
        || (comparison == ComparisonRule.EXACT_NUMBERS && Floats.nonFinite(form) != null)) {
      return false;
    }
    if (isOfMoments()) {
      LocalDateTime time = requireNonNull(ValueCodec.moment(form));
      into.set(time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND));
    } else if (comparison == ComparisonRule.EXACT_NUMBERS) {
      // Only a number far beyond any type's digits keeps its exponent.
      if (form.contains("e")) {
        return false;
      }
      setExact(new BigDecimal(form), rounding, into);
    } else {
      setDouble(form, into);
    }
    return true;
  }

  private void setExact(BigDecimal number, RoundingMode rounding, SortKey into) {
    BigInteger scaled = number.setScale(scale, rounding).unscaledValue();
    if (scaled.bitLength() <= POINT_BITS) {
      into.set(scaled.shiftRight(Long.SIZE).longValue(), scaled.longValue());
    } else if (scaled.signum() < 0) {
      into.setLeast();
    } else {
      into.setGreatest();
    }
  }

  private static void setDouble(String form, SortKey into) {
    double nearest = Double.parseDouble(form);
    boolean largeInteger = Math.abs(nearest) >= 0x1p53 && Math.abs(nearest) <= 0x1p64;
    long distance =
        largeInteger ? new BigDecimal(form).subtract(new BigDecimal(nearest)).longValue() : 0;
    into.set(inOrder(Double.doubleToLongBits(nearest + 0.0)), MIDDLE + distance);
  }

  /** A negative double's bits sort the wrong way round. This also undoes itself. */
  private static long inOrder(long bits) {
    return bits ^ ((bits >> (Long.SIZE - 1)) & Long.MAX_VALUE);
  }

  /** Moves a point on by an amount that is not negative. For moments it is in whole seconds. */
  public Consumer<SortKey> adding(BigDecimal amount) {
    SortKey distance = new SortKey();
    if (isOfMoments()) {
      distance.set(amount.longValueExact(), 0);
    } else if (comparison == ComparisonRule.EXACT_NUMBERS) {
      setExact(amount, RoundingMode.FLOOR, distance);
    } else {
      return point -> addToDouble(point, amount);
    }
    return point -> point.advance(distance.high(), distance.low());
  }

  /** Adds the digits that are written, so that 0.1 and 0.7 reach 0.8. */
  private void addToDouble(SortKey point, BigDecimal amount) {
    double nearest = Double.longBitsToDouble(inOrder(point.high()));
    if (Double.isFinite(nearest)) {
      BigDecimal value =
          new BigDecimal(Floats.plain(nearest, false))
              .add(BigDecimal.valueOf(point.low() - MIDDLE));
      setDouble(value.add(amount).toString(), point);
    }
  }

  /**
   * Makes an inclusive end an exclusive one. A date covers its whole day, which in {@code zone} may
   * have 23 or 25 hours.
   */
  public static SortKey pass(SortKey end, boolean isADate, @Nullable String zone) {
    if (!isADate) {
      return end.next();
    }
    end.advance(FastValueParser.SECONDS_PER_DAY, 0);
    return zone == null || end.high() > LAST_SECOND ? end : toNearestMidnight(end, ZoneId.of(zone));
  }

  private static SortKey toNearestMidnight(SortKey point, ZoneId zone) {
    Instant noon = Instant.ofEpochSecond(point.high() + FastValueParser.SECONDS_PER_DAY / 2);
    return point.set(LocalDate.ofInstant(noon, zone).atStartOfDay(zone).toEpochSecond(), 0);
  }
}
