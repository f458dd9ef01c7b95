package tagjoin.data.type;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.data.type.ColumnType.Kind;

/**
 * The rules by which the values of two typed columns compare. {@code ValueNormalizer} applies them.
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
}
