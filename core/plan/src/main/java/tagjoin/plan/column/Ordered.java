package tagjoin.plan.column;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import tagjoin.common.message.Change;
import tagjoin.common.message.Message;
import tagjoin.common.message.Place;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Axis;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.spec.Yaml;

/** Refuses columns that have no order where one is needed. As text, 10 would come before 9. */
public final class Ordered {
  public static final ColumnType TIMESTAMP = ColumnType.parse("timestamp").orElseThrow();

  private Ordered() {}

  public static void check(Place place, String setting, String table, Column column) {
    if (!Axis.orders(column.type())) {
      throw refusal(place, setting, Map.of(table, List.of(new Column(column.name(), TIMESTAMP))));
    }
  }

  /** Each of {@code columns} has the type to suggest. */
  public static TagjoinException refusal(
      Place place, String setting, Map<String, List<Column>> columns) {
    return TagjoinException.wrongJob(
        "%s: '%s' puts %s in order, which takes dates, timestamps or numbers. Give %s, or whichever"
            + " of date, timestamp, integer and decimal fits.",
        place,
        setting,
        columns.values().stream()
            .flatMap(List::stream)
            .map(column -> "'" + column.name() + "'")
            .distinct()
            .collect(joining(" and ")),
        Message.join(
            " and ",
            columns.entrySet().stream()
                .map(table -> typesFor(table.getKey(), table.getValue()))
                .toList()));
  }

  private static Message typesFor(String table, List<Column> columns) {
    Message types =
        Change.ofTable(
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
