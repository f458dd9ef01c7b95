package tagjoin.core.type;

import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a column holds. Rows carry every value as text; the type says which texts fit and how
 * Parquet stores them.
 *
 * @param precision bits of an integer, or digits of a decimal
 * @param scale digits after the point, of a decimal or of the seconds
 */
public record ColumnType(Kind kind, int precision, int scale) {
  public static final ColumnType STRING = of(Kind.STRING);
  private static final int MOST_DIGITS = 38;
  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\( *(\\d{1,2}) *(?:, *(\\d{1,2}) *)?\\)");

  /** The first seven can be declared; the rest come only from Parquet files. */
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
    /** The twelve-byte timestamp of Hive and Impala. */
    INT96,
    JSON,
    UUID,
    BINARY,
    /**
     * A list, map or struct, or a rarer type such as an interval. It is not read, and a job that
     * uses it is refused.
     */
    NESTED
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

  public boolean isText() {
    return kind == Kind.STRING || kind == Kind.JSON;
  }

  public boolean isNumber() {
    return EnumSet.of(Kind.INTEGER, Kind.UNSIGNED, Kind.DECIMAL, Kind.DOUBLE, Kind.FLOAT)
        .contains(kind);
  }

  /** A type for a column that takes values of both this type and {@code other}. */
  public ColumnType holding(ColumnType other) {
    if (equals(other)) {
      return this;
    }
    if (kind == other.kind && kind != Kind.DECIMAL) {
      return precision + scale > other.precision + other.scale ? this : other;
    }
    if (EnumSet.of(kind, other.kind).equals(EnumSet.of(Kind.FLOAT, Kind.DOUBLE))) {
      return of(Kind.DOUBLE);
    }
    int fraction = Math.max(scale, other.scale);
    int digits = Math.max(wholeDigits(), other.wholeDigits()) + fraction;
    return digits <= MOST_DIGITS ? new ColumnType(Kind.DECIMAL, digits, fraction) : STRING;
  }

  /**
   * The digits before the point that a decimal needs to hold this type, or too many if none can.
   */
  private int wholeDigits() {
    if (kind == Kind.INTEGER || kind == Kind.UNSIGNED) {
      return BigInteger.TWO.pow(precision).toString().length();
    }
    return kind == Kind.DECIMAL ? precision - scale : MOST_DIGITS + 1;
  }

  @Override
  public String toString() {
    String name = kind.name().toLowerCase(Locale.ROOT);
    if (kind == Kind.DECIMAL) {
      return name + "(" + precision + "," + scale + ")";
    }
    return precision == 0 || precision == Long.SIZE ? name : name + " of " + precision + " bits";
  }
}
