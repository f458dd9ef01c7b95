package tagjoin.ingest.orc;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.orc.TypeDescription;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.data.type.FlatField;

/** Maps ORC's types to ours. */
final class OrcTypes {
  /** Spark stores a type that ORC lacks as a number, and names it in this attribute. */
  private static final String SPARK_TYPE = "spark.sql.catalyst.type";

  private static final int MICRO_DIGITS = 6;

  private OrcTypes() {}

  static List<FlatField<TypeDescription>> fieldsOf(TypeDescription schema) {
    return FlatField.allIn(
        schema,
        type ->
            type.getCategory() != TypeDescription.Category.STRUCT
                ? List.of()
                : IntStream.range(0, type.getChildren().size())
                    .mapToObj(
                        i -> Map.entry(type.getFieldNames().get(i), type.getChildren().get(i)))
                    .toList());
  }

  /** ORC's timestamps have nanoseconds in any year, which of our types only an INT96 holds. */
  static ColumnType of(TypeDescription type) {
    return switch (type.getCategory()) {
      case BOOLEAN -> ColumnType.of(Kind.BOOLEAN);
      case BYTE -> integer(type, Byte.SIZE);
      case SHORT -> integer(type, Short.SIZE);
      case INT -> integer(type, Integer.SIZE);
      case LONG -> integer(type, Long.SIZE);
      case FLOAT -> ColumnType.of(Kind.FLOAT);
      case DOUBLE -> ColumnType.of(Kind.DOUBLE);
      case DECIMAL -> new ColumnType(Kind.DECIMAL, type.getPrecision(), type.getScale());
      case STRING, VARCHAR, CHAR -> ColumnType.STRING;
      case BINARY -> ColumnType.of(Kind.BINARY);
      case DATE -> ColumnType.of(Kind.DATE);
      case TIMESTAMP -> ColumnType.of(Kind.INT96);
      case TIMESTAMP_INSTANT -> ColumnType.of(Kind.UTC_INT96);
      case LIST, MAP, STRUCT, UNION, Geometry, Geography -> ColumnType.of(Kind.NESTED);
    };
  }

  private static ColumnType integer(TypeDescription type, int bits) {
    String meant =
        Objects.requireNonNullElse(
            type.getAttributeValue(SPARK_TYPE), type.getCategory().getName());
    if (meant.equals("timestamp_ntz")) {
      return new ColumnType(Kind.TIMESTAMP, 0, MICRO_DIGITS);
    }
    return meant.equals(type.getCategory().getName())
        ? new ColumnType(Kind.INTEGER, bits, 0)
        : ColumnType.of(Kind.NESTED);
  }
}
