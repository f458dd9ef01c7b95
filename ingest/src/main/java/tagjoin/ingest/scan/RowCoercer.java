package tagjoin.ingest.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.Widening;
import tagjoin.ingest.source.SourceFile;

/**
 * Converts a file's row to its table's columns. It fills in partition values, rewrites a value
 * whose type was widened, and turns "" into null in a typed column.
 */
final class RowCoercer {
  /** By column; null leaves the value as it is. */
  private final List<@Nullable UnaryOperator<@Nullable String>> changes = new ArrayList<>();

  private final boolean changesAny;
  private final Bytes fields = new Bytes();
  private final Row coerced = new Row();

  RowCoercer(List<Column> columns, TableScan.Shape shape, SourceFile file) {
    for (int i = 0; i < columns.size(); i++) {
      TableScan.Field field = shape.fields().get(i);
      ColumnType type = columns.get(i).type();
      if (field.partition() != null) {
        String value = file.partitions().getOrDefault(field.partition(), "");
        changes.add(none -> value.isEmpty() ? null : value);
      } else if (!field.type().isText() && !field.type().equals(type) && type.zone() == null) {
        changes.add(value -> value == null ? null : Widening.spell(field.type(), type, value));
      } else if (shape.emptyStrings() && field.type().isText() && !type.isText()) {
        changes.add(value -> "".equals(value) ? null : value);
      } else {
        changes.add(null);
      }
    }
    changesAny = changes.stream().anyMatch(Objects::nonNull);
  }

  boolean changesNothing() {
    return !changesAny;
  }

  /** Valid until the next call. */
  Row of(Row row) {
    return changesAny ? change(row) : row;
  }

  private Row change(Row row) {
    fields.clear();
    int at = row.start();
    for (UnaryOperator<@Nullable String> change : changes) {
      int end = Fields.endOf(row.bytes(), at);
      if (change == null) {
        fields.add(row.bytes(), at, end + 1);
      } else {
        Fields.add(fields, change.apply(Fields.value(row.bytes(), at, end)));
      }
      at = end + 1;
    }
    return coerced.view(fields, row.origin());
  }
}
