package tagjoin.plan.column;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.SortKeyEncoder;
import tagjoin.spec.Yaml;

/** Refuses columns that have no order where one is needed. As text, 10 would come before 9. */
public final class OrderableTypes {
  public static final ColumnType TIMESTAMP = ColumnType.parse("timestamp").orElseThrow();

  private OrderableTypes() {}

  public static void check(FileLine place, String setting, String table, Column column) {
    if (!SortKeyEncoder.orders(column.type())) {
      throw refusal(place, setting, Map.of(table, List.of(new Column(column.name(), TIMESTAMP))));
    }
  }

  /** Words the refusal. Each of {@code columns} carries the type to suggest for it. */
  public static TagjoinException refusal(
      FileLine place, String setting, Map<String, List<Column>> columns) {
    return refusalOf(place, "'" + setting + "' orders rows by", columns);
  }

  /** The same for any {@code use} of the columns, such as "'sum' adds up". */
  public static TagjoinException refusalOf(
      FileLine place, String use, Map<String, List<Column>> columns) {
    return TagjoinException.wrongJob(
        "%s: %s %s, which needs a date, timestamp or number type. Give %s, or"
            + " whichever of date, timestamp, integer and decimal fits.",
        place,
        use,
        columns.values().stream()
            .flatMap(List::stream)
            .map(column -> "'" + column.name() + "'")
            .distinct()
            .collect(joining(" and ")),
        typesFor(columns));
  }

  /** The {@code types} to give each table, as in "table 'a' types: {at: timestamp}". */
  public static Message typesFor(Map<String, List<Column>> columns) {
    return Message.join(
        " and ",
        columns.entrySet().stream()
            .map(table -> typesFor(table.getKey(), table.getValue()))
            .toList());
  }

  private static Message typesFor(String table, List<Column> columns) {
    Message types =
        SettingChange.ofTable(
                "types",
                columns.stream()
                    .map(
                        column ->
                            Yaml.scalar(column.name())
                                + ": "
                                + Yaml.scalar(column.type().toString()))
                    .distinct()
                    .collect(joining(", ", "{", "}")))
            .alone();
    return Message.of("table '%s' %s", table, types)
        .orForCommand(Message.of("%s to the command", types))
        .about(table);
  }
}
