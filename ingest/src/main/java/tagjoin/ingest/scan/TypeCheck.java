package tagjoin.ingest.scan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tagjoin.core.job.Yaml;
import tagjoin.core.message.Change;
import tagjoin.core.message.Message;
import tagjoin.core.result.IngestedTable.Reject;
import tagjoin.core.row.Boundaries;
import tagjoin.core.row.Projection;
import tagjoin.core.row.Row;
import tagjoin.core.text.Notation;
import tagjoin.core.text.Numbers;
import tagjoin.core.text.Texts;
import tagjoin.core.type.Column;
import tagjoin.core.type.ColumnType;
import tagjoin.core.type.PlainValues;
import tagjoin.core.type.Values;

/** Finds the values that do not fit the types that {@code types} declares for their columns. */
final class TypeCheck {
  private static final Set<String> PLACEHOLDERS =
      Set.of("na", "n/a", "#n/a", "null", "none", "-", "?");

  private final List<Column> columns;
  private final int[] typed;
  private final Projection typedValues;
  private final Boundaries boundaries;
  private final int[] slots;
  private final ColumnType[] types;

  /** A value that does not fit. */
  record Misfit(Column column, String value, long origin) {
    Reject explain() {
      return new Reject(
          origin,
          Message.of(
              "%s in column '%s' does not fit the type %s%s",
              Message.value(value), column.name(), column.type(), hint()),
          cure());
    }

    private String hint() {
      Notation notation = column.type().notation();
      if (notation != null) {
        return column.type().plain(value) != null
            ? ""
            : notation.pattern() != null
                ? " with the pattern " + notation.pattern()
                : " with the declared marks";
      }
      return column.type().isMoment() && Values.moment(value.strip()) == null
          ? ", which takes a real day with the year first or the month's name"
          : "";
    }

    private Message declare(String what, String type) {
      return Change.ofTable("types", "{" + Yaml.scalar(column.name()) + ": " + type + "}")
          .inPlaceOf("declare " + what + ", as in " + type);
    }

    private @Nullable Message cure() {
      if (PLACEHOLDERS.contains(Texts.caseless(value))) {
        return Message.of(
            "If %s means no value in any column, the keys too, %s.",
            Message.value(value),
            Change.ofTable("nulls", Message.of("[%s]", Message.value(value)))
                .inPlaceOf("add it to the table's nulls"));
      }
      String plain = column.type().plain(value);
      if (column.type().kind() == ColumnType.Kind.DATE
          && plain != null
          && Values.moment(plain) != null) {
        return Message.of(
            "'%s' has a time of day, so %s.",
            column.name(),
            Change.ofTable("types", "{" + Yaml.scalar(column.name()) + ": " + "timestamp" + "}")
                .inPlaceOf("declare it as timestamp"));
      }
      if (column.type().notation() != null) {
        return null;
      }
      String type = Yaml.scalar(column.type().toString());
      if (column.type().isNumber()
          && value.strip().matches("[+-]?\\d+([.,' ]\\d+)+-?")
          && Numbers.canonical(String.valueOf(plain)) == null) {
        return Message.of(
            "If '%s' has a decimal comma or marks between thousands, %s.",
            column.name(),
            declare("them", "{type: " + type + ", decimal: \",\", thousands: \".\"}"));
      }
      return column.type().isMoment() && value.strip().matches("\\d\\d?[-/.]\\w{1,3}[-/.]\\d\\d.*")
          ? Message.of(
              "If '%s' has the day or the month first, %s.",
              column.name(),
              declare(
                  "which",
                  "{type: "
                      + type
                      + ", pattern: \"dd/MM/yyyy"
                      + (value.contains(":") ? " HH:mm" : "")
                      + "\"}"))
          : null;
    }
  }

  /** A value that its file stores in the column's own type needs no look. */
  TypeCheck(List<Column> columns, TableScan.Shape shape) {
    this.columns = columns;
    this.typed =
        IntStream.range(0, columns.size())
            .filter(
                i ->
                    !columns.get(i).type().isText()
                        && !shape.fields().get(i).type().equals(columns.get(i).type()))
            .toArray();
    this.typedValues = new Projection(typed, columns.size());
    this.boundaries =
        new Boundaries(
            Arrays.stream(typed).flatMap(column -> IntStream.of(column, column + 1)),
            columns.size());
    this.slots = Arrays.stream(typed).map(boundaries::slotOf).toArray();
    this.types =
        Arrays.stream(typed)
            .mapToObj(column -> columns.get(column).type())
            .toArray(ColumnType[]::new);
  }

  boolean checksNothing() {
    return typed.length == 0;
  }

  List<Misfit> misfitsIn(Row row) {
    return typed.length == 0 || surelyFits(row) ? List.of() : misfitsAsText(row);
  }

  private boolean surelyFits(Row row) {
    int[] at = boundaries.find(row);
    for (int i = 0; i < types.length; i++) {
      int end = at[slots[i] + 1] - 1;
      if (at[slots[i]] < end && !PlainValues.surelyFits(types[i], row.bytes(), at[slots[i]], end)) {
        return false;
      }
    }
    return true;
  }

  private List<Misfit> misfitsAsText(Row row) {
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
