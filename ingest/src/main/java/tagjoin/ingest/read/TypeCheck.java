package tagjoin.ingest.read;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tagjoin.core.message.Message;
import tagjoin.core.row.Projection;
import tagjoin.core.row.Row;
import tagjoin.core.type.Column;
import tagjoin.core.type.Values;

/** Finds a value that does not fit the type that {@code types} declares for its column. */
final class TypeCheck {
  private final List<Column> columns;
  private final int[] typed;
  private final Projection typedValues;

  TypeCheck(List<Column> columns) {
    this.columns = columns;
    this.typed =
        IntStream.range(0, columns.size()).filter(i -> !columns.get(i).type().isText()).toArray();
    this.typedValues = new Projection(typed, columns.size());
  }

  /** What is wrong with {@code row}, or null. */
  @Nullable Message problemIn(Row row) {
    if (typed.length == 0) {
      return null;
    }
    List<String> values = typedValues.of(row).values();
    for (int i = 0; i < typed.length; i++) {
      Column column = columns.get(typed[i]);
      if (!values.get(i).isEmpty() && Values.parse(column.type(), values.get(i)) == null) {
        return Message.of(
            "%s in column '%s' does not fit the type %s",
            Message.value(values.get(i)), column.name(), column.type());
      }
    }
    return null;
  }
}
