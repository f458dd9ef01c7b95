package tagjoin.ingest.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tagjoin.core.key.Texts;
import tagjoin.core.message.Message;
import tagjoin.core.result.IngestedTable.Reject;
import tagjoin.core.row.Projection;
import tagjoin.core.row.Row;
import tagjoin.core.type.Column;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.Values;

/** Finds the values that do not fit the types that {@code types} declares for their columns. */
final class TypeCheck {
  private static final Set<String> PLACEHOLDERS =
      Set.of("na", "n/a", "#n/a", "null", "none", "-", "?");

  private final List<Column> columns;
  private final int[] typed;
  private final Projection typedValues;

  /** A value that does not fit. */
  record Misfit(Column column, String value, long origin) {
    Reject explain() {
      return new Reject(
          origin,
          Message.of(
              "%s in column '%s' does not fit the type %s%s",
              Message.value(value),
              column.name(),
              column.type(),
              column.type().isMoment() && Values.moment(value.strip()) == null
                  ? ", which takes a real day with the year first or the month's name"
                  : ""),
          cure());
    }

    private @Nullable Message cure() {
      if (PLACEHOLDERS.contains(Texts.caseless(value))) {
        return Message.of(
            "If %s means no value in any column, the keys too, add it to the table's nulls.",
            Message.value(value));
      }
      return column.type().kind() == ColumnType.Kind.DATE && Values.moment(value.strip()) != null
          ? Message.of("'%s' has a time of day, so declare it as timestamp.", column.name())
          : null;
    }
  }

  TypeCheck(List<Column> columns) {
    this.columns = columns;
    this.typed =
        IntStream.range(0, columns.size()).filter(i -> !columns.get(i).type().isText()).toArray();
    this.typedValues = new Projection(typed, columns.size());
  }

  List<Misfit> misfitsIn(Row row) {
    if (typed.length == 0) {
      return List.of();
    }
    List<Misfit> misfits = new ArrayList<>();
    List<String> values = typedValues.of(row).values();
    for (int i = 0; i < typed.length; i++) {
      Column column = columns.get(typed[i]);
      if (!values.get(i).isEmpty() && Values.parse(column.type(), values.get(i)) == null) {
        misfits.add(new Misfit(column, values.get(i), row.origin()));
      }
    }
    return misfits;
  }
}
