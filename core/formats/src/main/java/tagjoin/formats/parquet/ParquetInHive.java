package tagjoin.formats.parquet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import tagjoin.common.message.Phrases;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.formats.part.HiveStorage;
import tagjoin.formats.part.HiveText;

/** How Hive 3 reads our Parquet: each column by its name, in the nearest type that Hive has. */
record ParquetInHive(List<Column> columns) implements HiveStorage {
  private static final int MOST_DIGITS = 38;

  @Override
  public List<String> obstacles() {
    return columns.stream().flatMap(ParquetInHive::obstaclesOf).distinct().toList();
  }

  @Override
  public boolean readsByName() {
    return true;
  }

  @Override
  public String typeOf(Column column) {
    return hiveType(column.type()).orElseThrow();
  }

  @Override
  public List<String> storageClauses() {
    return List.of("STORED AS PARQUET");
  }

  private static Stream<String> obstaclesOf(Column column) {
    List<String> obstacles = new ArrayList<>();
    if (!column.type().asInt96().equals(column.type())) {
      obstacles.add(
          "Hive reads Parquet timestamps only as INT96: give the output timestamps: int96.");
    } else if (hiveType(column.type()).isEmpty()) {
      obstacles.add(
          "Hive has no type for '%s', which is %s: leave that out of 'select'."
              .formatted(column.name(), column.type()));
    }
    String plain = HiveText.plainName(column.name());
    if (!plain.equals(column.name())) {
      obstacles.add(
          "Hive cannot find a column called %s: in 'select', rename that as %s."
              .formatted(Phrases.quoted(column.name()), plain));
    }
    return obstacles.stream();
  }

  /**
   * Returns what follows the name in a column's definition, or empty if Hive would misread some
   * values.
   */
  private static Optional<String> hiveType(ColumnType type) {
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
