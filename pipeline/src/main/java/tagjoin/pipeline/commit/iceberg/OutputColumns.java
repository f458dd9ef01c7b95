package tagjoin.pipeline.commit.iceberg;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;
import tagjoin.catalog.IcebergTypes;
import tagjoin.catalog.PartitionValues;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.spec.IcebergTable;

/**
 * Fits the output's columns to a table's. A column goes to the table's of the same name, in any
 * letter case.
 *
 * @param columns with the types that the parts have
 */
record OutputColumns(IcebergTable output, List<Column> columns) {
  /**
   * The schema of a new table. The partition's columns follow the output's, unless they are among
   * them.
   */
  Schema newSchema() {
    List<NestedField> fields = new ArrayList<>();
    for (Column column : columns) {
      String name =
          output.partition().keySet().stream()
              .filter(column.name()::equalsIgnoreCase)
              .findFirst()
              .orElse(column.name());
      fields.add(NestedField.optional(fields.size() + 1, name, typeOf(column)));
    }
    lackedPartitions()
        .forEach(
            name ->
                fields.add(
                    NestedField.optional(
                        fields.size() + 1,
                        name,
                        PartitionValues.typeFor(requireNonNull(output.partition().get(name))))));
    return new Schema(fields);
  }

  PartitionSpec partitionsOf(Schema schema) {
    PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
    output.partition().keySet().forEach(spec::identity);
    return spec.build();
  }

  /** The partition's columns that the output lacks. */
  List<String> lackedPartitions() {
    return output.partition().keySet().stream()
        .filter(name -> columns.stream().map(Column::name).noneMatch(name::equalsIgnoreCase))
        .toList();
  }

  private static Type.PrimitiveType typeOf(Column column) {
    return IcebergTypes.toIceberg(column.type())
        .orElseThrow(
            () ->
                TagjoinException.wrongJob(
                    "The output has %s as %s, for which Iceberg has no type. Leave it out of"
                        + " 'select'.",
                    Message.name(column.name()), column.type()));
  }

  static @Nullable NestedField fieldOf(Column column, Schema schema) {
    return schema.columns().stream()
        .filter(field -> field.name().equalsIgnoreCase(column.name()))
        .min(Comparator.comparing(field -> !field.name().equals(column.name())))
        .orElse(null);
  }

  /** Throws unless the table can take the output. It is null if there is none yet. */
  void checkAgainst(@Nullable Table table) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Column column : columns) {
      if (!names.add(column.name())) {
        throw TagjoinException.wrongJob(
            "The output has %s twice, in different letter cases, which engines cannot tell apart in"
                + " an Iceberg table. Rename one in 'select'.",
            Message.name(column.name()));
      }
    }
    Schema schema = table == null ? newSchema() : table.schema();
    if (table != null) {
      checkPartitions(table.spec());
    }
    // Building the filter refuses a partition's value that does not fit its column.
    Expression unused = PartitionValues.filterOf(output, schema);
    for (Column column : columns) {
      NestedField field = fieldOf(column, schema);
      Type.PrimitiveType own = typeOf(column);
      if (field == null && schema.findField(column.name()) != null) {
        throw TagjoinException.wrongJob(
            "The output has the column %s, and in %s that is the field of a struct, which tagjoin"
                + " does not write. Rename it in 'select'.",
            Message.name(column.name()), output.name());
      }
      if (field != null
          && !(field.type().isPrimitiveType()
              && TypeUtil.isPromotionAllowed(own, field.type().asPrimitiveType()))) {
        throw TagjoinException.unfitData(
            "The output has %s as %s, and %s has it as %s. The table was left as it is. Correct"
                + " the column's 'types', rename it in 'select', or alter the table.",
            Message.name(column.name()), own, output.name(), field.type());
      }
    }
    for (NestedField field : lackedOf(schema)) {
      if (field.isRequired() || field.initialDefault() != null || field.writeDefault() != null) {
        throw TagjoinException.unfitData(
            "%s requires the column %s or has a default for it, and the output lacks it. The"
                + " table was left as it is. Add the column to 'select', or alter the table.",
            output.name(), Message.name(field.name()));
      }
    }
  }

  /** Throws unless the table is partitioned by just the columns of the output's partition. */
  void checkPartitions(PartitionSpec spec) {
    // Format 1 keeps a partition field that was dropped, as void.
    Set<String> theirs =
        spec.fields().stream()
            .filter(field -> !field.transform().isVoid())
            .map(
                field -> {
                  String column = spec.schema().findColumnName(field.sourceId());
                  return field.transform().isIdentity()
                      ? column
                      : field.transform() + "(" + column + ")";
                })
            .collect(Collectors.toCollection(TreeSet::new));
    if (!theirs.equals(output.partition().keySet())) {
      throw TagjoinException.wrongJob(
          "%s is partitioned by %s, and the output by %s. The table was left as it is. 'partition'"
              + " must give a value for each of its partition columns, and those must have no"
              + " transform. Correct it, or choose another table.",
          output.name(),
          theirs.isEmpty() ? "nothing" : Phrases.some(theirs),
          output.partition().isEmpty() ? "nothing" : Phrases.some(output.partition().keySet()));
    }
  }

  /** The table's columns that would be null in the output's rows. */
  List<NestedField> lackedOf(Schema schema) {
    Set<NestedField> filled =
        columns.stream().map(column -> fieldOf(column, schema)).collect(Collectors.toSet());
    return schema.columns().stream()
        .filter(field -> !filled.contains(field) && !output.partition().containsKey(field.name()))
        .toList();
  }

  /** Adds the columns that the table lacks. */
  void addTo(Transaction commit) {
    List<Column> added =
        columns.stream()
            .filter(column -> fieldOf(column, commit.table().schema()) == null)
            .toList();
    if (!added.isEmpty()) {
      UpdateSchema update = commit.updateSchema();
      // With no parent, a dot is a part of the name.
      added.forEach(column -> update.addColumn(null, column.name(), typeOf(column)));
      update.commit();
    }
  }

  /**
   * The field id of each of the output's columns, and then of each of the {@link
   * #lackedPartitions}. The table must have them all.
   */
  List<Integer> idsIn(Schema schema) {
    return Stream.concat(
            columns.stream().map(column -> requireNonNull(fieldOf(column, schema))),
            lackedPartitions().stream().map(schema.asStruct()::field))
        .map(NestedField::fieldId)
        .toList();
  }
}
