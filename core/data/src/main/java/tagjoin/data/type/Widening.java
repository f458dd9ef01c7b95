package tagjoin.data.type;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tagjoin.data.type.ColumnType.Kind;

/**
 * Widens the type of a column whose files store it in different types, such as INT32 and INT64, if
 * that loses nothing.
 */
public final class Widening {
  /** Within each set, a value means the same in every type that holds it. */
  private static final List<Set<Kind>> FAMILIES =
      List.of(
          EnumSet.of(Kind.INTEGER, Kind.UNSIGNED, Kind.DECIMAL),
          EnumSet.of(Kind.FLOAT, Kind.DOUBLE),
          EnumSet.of(Kind.TIMESTAMP, Kind.INT96),
          EnumSet.of(Kind.UTC_TIMESTAMP, Kind.UTC_INT96),
          EnumSet.of(Kind.TIME),
          EnumSet.of(Kind.UTC_TIME));

  private Widening() {}

  public static Optional<ColumnType> of(ColumnType one, ColumnType other) {
    if (one.equals(other)) {
      return Optional.of(one);
    }
    if (FAMILIES.stream()
        .noneMatch(family -> family.containsAll(List.of(one.kind(), other.kind())))) {
      return Optional.empty();
    }
    if (one.kind() == other.kind() && !one.isNumber()) {
      return Optional.of(one.scale() > other.scale() ? one : other);
    }
    ColumnType signed = one.kind() == Kind.INTEGER ? one : other;
    ColumnType unsigned = one.kind() == Kind.UNSIGNED ? one : other;
    if (signed.kind() == Kind.INTEGER
        && unsigned.kind() == Kind.UNSIGNED
        && unsigned.precision() < Long.SIZE) {
      return Optional.of(
          new ColumnType(Kind.INTEGER, Math.max(signed.precision(), 2 * unsigned.precision()), 0));
    }
    return Optional.of(new MergedType(one, other).type()).filter(type -> !type.isText());
  }
}
