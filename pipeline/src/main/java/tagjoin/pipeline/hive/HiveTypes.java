package tagjoin.pipeline.hive;

import java.util.Optional;
import java.util.UUID;
import tagjoin.data.type.ColumnType;

/** The types under which Hive 3 reads our Parquet. */
final class HiveTypes {
  private static final int MOST_DIGITS = 38;

  private HiveTypes() {}

  /**
   * Returns what follows the name in a column's definition, or empty if Hive would misread some
   * values.
   */
  static Optional<String> of(ColumnType type) {
    return Optional.ofNullable(
        switch (type.kind()) {
          case STRING, JSON, ANY_NUMBER, ANY_MOMENT -> "STRING";
          case INTEGER -> integer(type.precision());
          // Hive gives null for a value with the highest bit set.
          case UNSIGNED -> type.precision() < Integer.SIZE ? "INT" : null;
          case DECIMAL ->
              type.precision() <= MOST_DIGITS
                  ? "DECIMAL(" + type.precision() + "," + type.scale() + ")"
                  : null;
          case FLOAT, DOUBLE, BOOLEAN, DATE, BINARY -> type.kind().name();
          case INT96, UTC_INT96 -> "TIMESTAMP";
          case UUID -> "BINARY COMMENT 'the 16 bytes of a UUID'";
          case TIME, UTC_TIME -> timeOfDay(type.scale());
          case TIMESTAMP, UTC_TIMESTAMP, NESTED -> null;
        });
  }

  private static String integer(int bits) {
    return bits <= Byte.SIZE
        ? "TINYINT"
        : bits <= Short.SIZE ? "SMALLINT" : bits <= Integer.SIZE ? "INT" : "BIGINT";
  }

  private static String timeOfDay(int digits) {
    String unit =
        digits == 3
            ? "INT COMMENT 'milli"
            : digits == 6 ? "BIGINT COMMENT 'micro" : "BIGINT COMMENT 'nano";
    return unit + "seconds since midnight'";
  }
}
