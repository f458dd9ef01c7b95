package tagjoin.ingest.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.ValueCodec;
import tagjoin.ingest.source.SourceFile;

/**
 * Converts a file's row to its table's columns. It fills in partition values, rewrites a value
 * whose type was widened, and turns "" into null in a typed column.
 */
final class RowCoercer {
  /** Adds what takes the place of a field's value, which is nothing for a null. */
  private interface Change {
    void add(byte[] bytes, int start, int end, Bytes out);
  }

  /** By column; null leaves the value as it is. */
  private final @Nullable Change[] changes;

  private final boolean changesAny;
  private final Bytes fields = new Bytes();
  private final Row coerced = new Row();

  RowCoercer(List<Column> columns, TableScan.Shape shape, SourceFile file) {
    changes = new Change[columns.size()];
    for (int i = 0; i < columns.size(); i++) {
      TableScan.Field field = shape.fields().get(i);
      ColumnType type = columns.get(i).type();
      if (field.partition() != null) {
        byte[] value = file.partitions().getOrDefault(field.partition(), "").getBytes(UTF_8);
        changes[i] = (bytes, start, end, out) -> out.add(value);
      } else if (!field.type().isText() && !field.type().equals(type) && type.zone() == null) {
        changes[i] = widening(field.type(), type);
      } else if (shape.emptyStrings() && field.type().isText() && !type.isText()) {
        changes[i] =
            (bytes, start, end, out) ->
                out.add(bytes, bytes[start] == Fields.EMPTY ? end : start, end);
      }
    }
    changesAny = Arrays.stream(changes).anyMatch(Objects::nonNull);
  }

  /** Spells a value as the wider type does. One that does not fit that type stays as it is. */
  private static Change widening(ColumnType stored, ColumnType wide) {
    ValueCodec printing = ValueCodec.of(wide);
    // The float 1.1 is the double 1.100000023841858.
    boolean keepsItsValue =
        stored.kind() == ColumnType.Kind.FLOAT && wide.kind() == ColumnType.Kind.DOUBLE;
    ValueCodec parsing = keepsItsValue ? ValueCodec.of(stored) : printing;
    return (bytes, start, end, out) -> {
      if (start < end && parsing.parse(bytes, start, end)) {
        printing.value().set(parsing.value());
        printing.print(out);
      } else {
        out.add(bytes, start, end);
      }
    };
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
    for (Change change : changes) {
      int end = Fields.endOf(row.bytes(), at);
      if (change == null) {
        fields.add(row.bytes(), at, end);
      } else {
        change.add(row.bytes(), at, end, fields);
      }
      fields.add(Fields.END);
      at = end + 1;
    }
    return coerced.view(fields, row.origin());
  }
}
