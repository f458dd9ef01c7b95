package tagjoin.formats.parquet.schema;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.data.type.FlatField;

/** Maps Parquet's types to ours and back. */
public final class ParquetTypes {
  private static final List<TimeUnit> UNITS =
      List.of(TimeUnit.MILLIS, TimeUnit.MICROS, TimeUnit.NANOS);
  private static final int DIGITS_PER_UNIT = 3;

  private ParquetTypes() {}

  /** A file's columns. A group without a logical type is a struct. */
  public static List<FlatField<Type>> fieldsOf(MessageType schema) {
    return FlatField.<Type>allIn(
        schema,
        field ->
            field instanceof MessageType || isStruct(field)
                ? field.asGroupType().getFields().stream()
                    .map(child -> Map.entry(child.getName(), child))
                    .toList()
                : List.of());
  }

  private static boolean isStruct(Type field) {
    return !field.isPrimitive()
        && !field.isRepetition(Type.Repetition.REPEATED)
        && field.getLogicalTypeAnnotation() == null;
  }

  public static List<Column> columnsOf(List<FlatField<Type>> fields, WriterTimes times) {
    return fields.stream()
        .map(flat -> new Column(flat.name(), typeOf(flat.field(), times)))
        .toList();
  }

  public static MessageType schemaOf(List<Column> columns) {
    return new MessageType(
        "tagjoin",
        columns.stream().<Type>map(column -> fieldOf(column.type()).named(column.name())).toList());
  }

  private static ColumnType typeOf(Type field, WriterTimes times) {
    if (!field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED)) {
      return ColumnType.of(Kind.NESTED);
    }
    LogicalTypeAnnotation logical = field.getLogicalTypeAnnotation();
    if (logical instanceof StringLogicalTypeAnnotation
        || logical instanceof EnumLogicalTypeAnnotation) {
      return ColumnType.STRING;
    } else if (logical instanceof IntLogicalTypeAnnotation integer) {
      return new ColumnType(
          integer.isSigned() ? Kind.INTEGER : Kind.UNSIGNED, integer.getBitWidth(), 0);
    } else if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return new ColumnType(Kind.DECIMAL, decimal.getPrecision(), decimal.getScale());
    } else if (logical instanceof DateLogicalTypeAnnotation) {
      return ColumnType.of(Kind.DATE);
    } else if (logical instanceof TimestampLogicalTypeAnnotation time) {
      return new ColumnType(
          time.isAdjustedToUTC() ? Kind.UTC_TIMESTAMP : Kind.TIMESTAMP, 0, digits(time.getUnit()));
    } else if (logical instanceof TimeLogicalTypeAnnotation time) {
      return new ColumnType(
          time.isAdjustedToUTC() ? Kind.UTC_TIME : Kind.TIME, 0, digits(time.getUnit()));
    } else if (logical instanceof JsonLogicalTypeAnnotation) {
      return ColumnType.of(Kind.JSON);
    } else if (logical instanceof UUIDLogicalTypeAnnotation) {
      return ColumnType.of(Kind.UUID);
    }
    return switch (field.asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> ColumnType.of(Kind.BOOLEAN);
      case INT32 -> new ColumnType(Kind.INTEGER, Integer.SIZE, 0);
      case INT64 -> new ColumnType(Kind.INTEGER, Long.SIZE, 0);
      case INT96 -> ColumnType.of(times.int96Kind());
      case FLOAT -> ColumnType.of(Kind.FLOAT);
      case DOUBLE -> ColumnType.of(Kind.DOUBLE);
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          ColumnType.of(logical == null ? Kind.BINARY : Kind.NESTED);
    };
  }

  private static Types.PrimitiveBuilder<PrimitiveType> fieldOf(ColumnType type) {
    return switch (type.kind()) {
      case STRING, ANY_NUMBER, ANY_MOMENT, NESTED ->
          Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
      case JSON -> Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.jsonType());
      case BINARY -> Types.optional(PrimitiveTypeName.BINARY);
      case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
      case FLOAT -> floatingPoint(PrimitiveTypeName.FLOAT);
      case DOUBLE -> floatingPoint(PrimitiveTypeName.DOUBLE);
      case INT96, UTC_INT96 -> Types.optional(PrimitiveTypeName.INT96);
      case INTEGER, UNSIGNED ->
          integer(type.precision() <= Integer.SIZE)
              .as(LogicalTypeAnnotation.intType(type.precision(), type.kind() == Kind.INTEGER));
      case DECIMAL ->
          decimal(type.precision())
              .as(LogicalTypeAnnotation.decimalType(type.scale(), type.precision()));
      case DATE -> integer(true).as(LogicalTypeAnnotation.dateType());
      case TIMESTAMP, UTC_TIMESTAMP ->
          integer(false)
              .as(
                  LogicalTypeAnnotation.timestampType(
                      type.kind() == Kind.UTC_TIMESTAMP, unit(type)));
      case TIME, UTC_TIME ->
          integer(unit(type) == TimeUnit.MILLIS)
              .as(LogicalTypeAnnotation.timeType(type.kind() == Kind.UTC_TIME, unit(type)));
      case UUID ->
          Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
              .length(16)
              .as(LogicalTypeAnnotation.uuidType());
    };
  }

  /**
   * By default the library declares a newer sort order, and Hive 3 then fails to find the column.
   */
  private static Types.PrimitiveBuilder<PrimitiveType> floatingPoint(PrimitiveTypeName name) {
    return Types.optional(name).columnOrder(ColumnOrder.typeDefined());
  }

  private static Types.PrimitiveBuilder<PrimitiveType> integer(boolean narrow) {
    return Types.optional(narrow ? PrimitiveTypeName.INT32 : PrimitiveTypeName.INT64);
  }

  /** Hive 3 reads no decimal that is stored as an integer. */
  private static Types.PrimitiveBuilder<PrimitiveType> decimal(int digits) {
    return Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
        .length(BigInteger.TEN.pow(digits).toByteArray().length);
  }

  private static int digits(TimeUnit unit) {
    return (UNITS.indexOf(unit) + 1) * DIGITS_PER_UNIT;
  }

  private static TimeUnit unit(ColumnType type) {
    return UNITS.get(type.scale() / DIGITS_PER_UNIT - 1);
  }
}
