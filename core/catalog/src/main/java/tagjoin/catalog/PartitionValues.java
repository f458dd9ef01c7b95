package tagjoin.catalog;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.ValueCodec;
import tagjoin.spec.IcebergTable;

/** The values of a {@code partition}, in the types of the table's columns. */
public final class PartitionValues {
  private static final Set<Type.TypeID> ALLOWED =
      EnumSet.of(Type.TypeID.STRING, Type.TypeID.DATE, Type.TypeID.INTEGER, Type.TypeID.LONG);

  private PartitionValues() {}

  /** The filter for the partition's rows. */
  public static Expression filterOf(IcebergTable wanted, Schema schema) {
    return wanted.partition().keySet().stream()
        .<Expression>map(column -> Expressions.equal(column, valueOf(wanted, column, schema)))
        .reduce(Expressions.alwaysTrue(), Expressions::and);
  }

  /**
   * One column's value as Iceberg holds it. Throws unless it is written as its type is printed, so
   * that a partition has only one name.
   */
  public static Object valueOf(IcebergTable wanted, String column, Schema schema) {
    Types.NestedField field = schema.asStruct().field(column);
    if (field == null) {
      throw TagjoinException.wrongJob(
          "'partition' names '%s', and %s has no such column. %s",
          column,
          wanted.name(),
          Phrases.didYouMean(
              column, schema.columns().stream().map(Types.NestedField::name).toList()));
    }
    Type type = field.type();
    if (!ALLOWED.contains(type.typeId())) {
      throw TagjoinException.wrongJob(
          "'partition' names '%s', which %s has as %s. Use a column that is a string, a date or an"
              + " integer.",
          column, wanted.name(), type);
    }
    String text = requireNonNull(wanted.partition().get(column));
    if (!isPrintedSo(IcebergTypes.of(type), text)) {
      throw TagjoinException.wrongJob(
          "'partition' gives %s for '%s', which %s has as %s. Write it as in %s.",
          Phrases.quoted(text),
          column,
          wanted.name(),
          type,
          type.typeId() == Type.TypeID.DATE ? "2026-01-31" : "42");
    }
    return type.typeId() == Type.TypeID.STRING ? text : Conversions.fromPartitionString(type, text);
  }

  /** The type that a new table gets for a partition column which the output lacks. */
  public static Type.PrimitiveType typeFor(String value) {
    return isPrintedSo(ColumnType.of(ColumnType.Kind.DATE), value)
        ? Types.DateType.get()
        : Types.StringType.get();
  }

  private static boolean isPrintedSo(ColumnType type, String text) {
    return text.equals(ValueCodec.canonical(type, text));
  }
}
