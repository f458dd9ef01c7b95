package tagjoin.data.type;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tagjoin.data.text.Decimal;
import tagjoin.data.text.Notation;
import tagjoin.data.text.TimeZones;

/**
 * The type of a column. It says which values are valid, and how Parquet stores them.
 *
 * @param precision bits of an integer, or digits of a decimal
 * @param scale digits after the point, of a decimal or of the seconds
 * @param notation how the values are written, if not in the plain way
 */
public record ColumnType(Kind kind, int precision, int scale, @Nullable Notation notation) {
  public static final ColumnType STRING = of(Kind.STRING);
  static final int MOST_DIGITS = Decimal.DIGITS_IN_128_BITS;

  /**
   * The merged type of doubles and integers. Unlike other {@code ANY_NUMBER}s, it is never rounded
   * to a float.
   */
  static final ColumnType DOUBLES_AND_INTEGERS = new ColumnType(Kind.ANY_NUMBER, Long.SIZE, 0);

  private static final Set<Kind> MOMENTS =
      EnumSet.of(
          Kind.DATE,
          Kind.TIMESTAMP,
          Kind.UTC_TIMESTAMP,
          Kind.INT96,
          Kind.UTC_INT96,
          Kind.ANY_MOMENT);

  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\( *(\\d{1,2}) *(?:, *(\\d{1,2}) *)?\\)");

  /**
   * The first seven can be declared; the rest come from Parquet files, or from merging two keys.
   */
  public enum Kind {
    STRING,
    INTEGER,
    DECIMAL,
    DOUBLE,
    BOOLEAN,
    DATE,
    TIMESTAMP,
    UNSIGNED,
    FLOAT,
    TIME,
    UTC_TIME,
    UTC_TIMESTAMP,
    /** Parquet's twelve-byte timestamp as a local time: Impala's, and Hive's since 3.1.2. */
    INT96,
    /**
     * The twelve-byte timestamp as an instant in UTC, which readers show in their own zone:
     * Spark's, and older Hive's.
     */
    UTC_INT96,
    JSON,
    UUID,
    BINARY,
    /**
     * Numbers of two types that no one type holds, such as double and integer. Stored as a string.
     */
    ANY_NUMBER,
    /** Dates and timestamps of two types that no one type holds. Stored as a string. */
    ANY_MOMENT,
    /**
     * A list or a map, or a rarer type such as an interval. It is not read, and a job that uses it
     * is refused.
     */
    NESTED
  }

  public ColumnType(Kind kind, int precision, int scale) {
    this(kind, precision, scale, null);
  }

  /** The same type, written in another way. */
  public ColumnType in(@Nullable Notation other) {
    return new ColumnType(kind, precision, scale, Notation.PLAIN.equals(other) ? null : other);
  }

  public char decimalMark() {
    return notation == null ? '.' : notation.decimal();
  }

  /** The column's {@code zone}, if it has one. */
  public @Nullable String zone() {
    return notation == null ? null : notation.timeZones().zone();
  }

  /** The same type, with its local times in another zone. Null means UTC. */
  public ColumnType inZone(@Nullable String zone) {
    Notation own = notation == null ? Notation.PLAIN : notation;
    return in(own.withZones(new TimeZones(zone, own.timeZones().abbreviations())));
  }

  /**
   * The type to use when comparing with {@code other}: a date starts at midnight in the other
   * column's zone.
   */
  public ColumnType against(ColumnType other) {
    return kind == Kind.DATE && other.zone() != null ? inZone(other.zone()) : this;
  }

  public static ColumnType of(Kind kind) {
    return new ColumnType(kind, 0, 0);
  }

  /** A type as {@code types} declares it. */
  public static Optional<ColumnType> parse(String text) {
    String name = text.toLowerCase(Locale.ROOT);
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      int precision = Integer.parseInt(decimal.group(1));
      int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
      return Optional.of(new ColumnType(Kind.DECIMAL, precision, scale))
          .filter(type -> precision >= 1 && precision <= MOST_DIGITS && scale <= precision);
    }
    return Optional.ofNullable(
        switch (name) {
          case "string" -> STRING;
          case "integer" -> new ColumnType(Kind.INTEGER, Long.SIZE, 0);
          case "decimal" -> new ColumnType(Kind.DECIMAL, MOST_DIGITS, 9);
          case "double" -> of(Kind.DOUBLE);
          case "boolean" -> of(Kind.BOOLEAN);
          case "date" -> of(Kind.DATE);
          case "timestamp" -> new ColumnType(Kind.TIMESTAMP, 0, 6);
          default -> null;
        });
  }

  /** Whether Parquet stores it as a string. */
  public boolean isText() {
    return kind == Kind.STRING || kind == Kind.JSON || isMerged();
  }

  /**
   * Whether it is the type of a key that was merged from two columns, whose values are text that
   * tagjoin has normalized.
   */
  public boolean isMerged() {
    return kind == Kind.ANY_NUMBER || kind == Kind.ANY_MOMENT;
  }

  public boolean isNumber() {
    return isInteger() || isFloatingPoint() || kind == Kind.DECIMAL || kind == Kind.ANY_NUMBER;
  }

  public boolean isInteger() {
    return kind == Kind.INTEGER || kind == Kind.UNSIGNED;
  }

  public boolean isFloatingPoint() {
    return kind == Kind.DOUBLE || kind == Kind.FLOAT;
  }

  /** Whether it is a date or a timestamp. */
  public boolean isMoment() {
    return MOMENTS.contains(kind);
  }

  /** The matching INT96 type if this is a timestamp, and otherwise this type. */
  public ColumnType asInt96() {
    return kind == Kind.TIMESTAMP
        ? of(Kind.INT96).in(notation)
        : kind == Kind.UTC_TIMESTAMP ? of(Kind.UTC_INT96) : this;
  }

  /**
   * The matching type in microseconds if this is a timestamp or a time, and otherwise this type.
   */
  public ColumnType inMicros() {
    return switch (kind) {
      case TIMESTAMP, INT96 -> new ColumnType(Kind.TIMESTAMP, 0, 6, notation);
      case UTC_TIMESTAMP, UTC_INT96 -> new ColumnType(Kind.UTC_TIMESTAMP, 0, 6, notation);
      case TIME -> new ColumnType(kind, 0, 6, notation);
      default -> this;
    };
  }

  /**
   * The type's name, which differs for different types. A type that can be declared has its name
   * from the job file.
   */
  @Override
  public String toString() {
    String name = kind.name().toLowerCase(Locale.ROOT);
    return switch (kind) {
      case DECIMAL -> name + "(" + precision + "," + scale + ")";
      case INTEGER, UNSIGNED -> precision == Long.SIZE ? name : name + " of " + precision + " bits";
      case TIMESTAMP, UTC_TIMESTAMP, TIME, UTC_TIME ->
          name + (scale == 3 ? " in milliseconds" : scale == 9 ? " in nanoseconds" : "");
      case ANY_NUMBER -> "string of numbers";
      case ANY_MOMENT -> "string of dates and times";
      case STRING, DOUBLE, BOOLEAN, DATE, FLOAT, INT96, UTC_INT96, JSON, UUID, BINARY, NESTED ->
          name;
    };
  }
}
