package tagjoin.catalog;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import tagjoin.data.text.Decimal;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.data.type.FlatField;

/** Maps Iceberg's types to ours and back. */
public final class IcebergTypes {
  private static final int MICROS = 6;
  private static final int NANOS = 9;

  private IcebergTypes() {}

  /** A table's columns. The fields of a struct are columns of their own. */
  public static List<FlatField<NestedField>> fieldsOf(Schema schema) {
    return FlatField.allIn(
        NestedField.required(0, "", schema.asStruct()),
        field ->
            field.type().isStructType()
                ? field.type().asStructType().fields().stream()
                    .map(child -> Map.entry(child.name(), child))
                    .toList()
                : List.of());
  }

  public static ColumnType of(Type type) {
    return switch (type.typeId()) {
      case STRING -> ColumnType.STRING;
      case BOOLEAN -> ColumnType.of(Kind.BOOLEAN);
      case INTEGER -> new ColumnType(Kind.INTEGER, Integer.SIZE, 0);
      case LONG -> new ColumnType(Kind.INTEGER, Long.SIZE, 0);
      case FLOAT -> ColumnType.of(Kind.FLOAT);
      case DOUBLE -> ColumnType.of(Kind.DOUBLE);
      case DECIMAL ->
          new ColumnType(
              Kind.DECIMAL,
              ((Types.DecimalType) type).precision(),
              ((Types.DecimalType) type).scale());
      case DATE -> ColumnType.of(Kind.DATE);
      case TIME -> new ColumnType(Kind.TIME, 0, MICROS);
      case TIMESTAMP -> timestamp(((Types.TimestampType) type).shouldAdjustToUTC(), MICROS);
      case TIMESTAMP_NANO -> timestamp(((Types.TimestampNanoType) type).shouldAdjustToUTC(), NANOS);
      case UUID -> ColumnType.of(Kind.UUID);
      case FIXED, BINARY -> ColumnType.of(Kind.BINARY);
      case STRUCT, LIST, MAP, VARIANT, GEOMETRY, GEOGRAPHY, UNKNOWN -> ColumnType.of(Kind.NESTED);
    };
  }

  private static ColumnType timestamp(boolean inUtc, int digits) {
    return new ColumnType(inUtc ? Kind.UTC_TIMESTAMP : Kind.TIMESTAMP, 0, digits);
  }

  /**
   * The type of a column that Parquet stores with its times in microseconds. Empty if Iceberg has
   * none for it.
   */
  public static Optional<Type.PrimitiveType> toIceberg(ColumnType type) {
    return Optional.ofNullable(
        switch (type.kind()) {
          case STRING, JSON, ANY_NUMBER, ANY_MOMENT -> Types.StringType.get();
          case BOOLEAN -> Types.BooleanType.get();
          case INTEGER ->
              type.precision() <= Integer.SIZE ? Types.IntegerType.get() : Types.LongType.get();
          case FLOAT -> Types.FloatType.get();
          case DOUBLE -> Types.DoubleType.get();
          case DECIMAL ->
              type.precision() > Decimal.DIGITS_IN_128_BITS
                  ? null
                  : Types.DecimalType.of(type.precision(), type.scale());
          case DATE -> Types.DateType.get();
          case TIME -> Types.TimeType.get();
          case TIMESTAMP -> Types.TimestampType.withoutZone();
          case UTC_TIMESTAMP -> Types.TimestampType.withZone();
          case UUID -> Types.UUIDType.get();
          case BINARY -> Types.BinaryType.get();
          case UNSIGNED, UTC_TIME, INT96, UTC_INT96, NESTED -> null;
        });
  }
}
