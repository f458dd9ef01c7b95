package tagjoin.data.type;

import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.data.text.Moment;
import tagjoin.data.type.ColumnType.Kind;

/**
 * The common type of two columns whose values go into one, such as the merged key of a full join.
 */
public final class MergedType {
  private final ColumnType type;
  private final @Nullable ComparisonRule comparison;

  public MergedType(ColumnType one, ColumnType other) {
    this.comparison = ComparisonRule.between(one, other);

    ColumnType merged =
        one.in(null).equals(other.in(null))
            ? one.in(null)
            : comparison == null
                ? ofOthers(one, other)
                : comparison == ComparisonRule.MOMENTS
                    ? ofMoments(one, other)
                    : ofNumbers(one.in(null), other.in(null));
    // A later join needs the zone, to know when a date starts.
    String zone = one.zone() != null ? one.zone() : other.zone();
    this.type = zone != null && comparison == ComparisonRule.MOMENTS ? merged.inZone(zone) : merged;
  }

  public ColumnType type() {
    return type;
  }

  /** Whether the two columns may spell one value in two ways. */
  public boolean respells() {
    return comparison != null;
  }

  private static ColumnType ofOthers(ColumnType one, ColumnType other) {
    return one.kind() == other.kind() ? finer(one, other) : ColumnType.STRING;
  }

  private static ColumnType ofMoments(ColumnType one, ColumnType other) {
    Set<Kind> kinds = EnumSet.of(one.kind(), other.kind());
    int scale = Math.max(one.scale(), other.scale());
    boolean local = kinds.contains(Kind.TIMESTAMP) || kinds.contains(Kind.INT96);
    if ((kinds.contains(Kind.INT96) || kinds.contains(Kind.UTC_INT96))
        && !kinds.contains(Kind.ANY_MOMENT)) {
      return ColumnType.of(local ? Kind.INT96 : Kind.UTC_INT96);
    }
    // Nanoseconds only reach from 1677 to 2262.
    if (kinds.contains(Kind.ANY_MOMENT)
        || (scale == Moment.NANO_DIGITS && one.scale() != other.scale())) {
      return ColumnType.of(Kind.ANY_MOMENT);
    }
    return new ColumnType(local ? Kind.TIMESTAMP : Kind.UTC_TIMESTAMP, 0, scale);
  }

  private static ColumnType ofNumbers(ColumnType one, ColumnType other) {
    if (one.kind() == Kind.BOOLEAN && other.isInteger()) {
      return other;
    }
    if (other.kind() == Kind.BOOLEAN && one.isInteger()) {
      return one;
    }
    if (one.isInteger() && one.kind() == other.kind()) {
      return finer(one, other);
    }
    int fraction = Math.max(one.scale(), other.scale());
    int digits = Math.max(wholeDigits(one), wholeDigits(other)) + fraction;
    if (digits <= ColumnType.MOST_DIGITS) {
      return new ColumnType(Kind.DECIMAL, digits, fraction);
    }
    if (fitsADouble(one) && fitsADouble(other)) {
      return ColumnType.of(Kind.DOUBLE);
    }
    ColumnType any = ColumnType.of(Kind.ANY_NUMBER);
    boolean decimals =
        Stream.of(one, other).anyMatch(side -> side.kind() == Kind.DECIMAL || side.equals(any));
    return decimals ? any : ColumnType.DOUBLES_AND_INTEGERS;
  }

  private static boolean fitsADouble(ColumnType type) {
    return type.isFloatingPoint()
        || type.kind() == Kind.BOOLEAN
        || (type.isInteger() && type.precision() <= Integer.SIZE);
  }

  /** The digits before the point that a decimal needs to hold a type, or too many if none can. */
  private static int wholeDigits(ColumnType type) {
    if (type.isInteger() || type.kind() == Kind.BOOLEAN) {
      return BigInteger.TWO.pow(type.precision()).toString().length();
    }
    return type.kind() == Kind.DECIMAL
        ? type.precision() - type.scale()
        : ColumnType.MOST_DIGITS + 1;
  }

  private static ColumnType finer(ColumnType one, ColumnType other) {
    return one.precision() + one.scale() > other.precision() + other.scale() ? one : other;
  }
}
