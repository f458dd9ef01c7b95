package tagjoin.core.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tagjoin.core.job.AsOf;
import tagjoin.core.job.Side;
import tagjoin.core.job.Yaml;
import tagjoin.core.message.Change;
import tagjoin.core.message.Message;
import tagjoin.core.message.TagjoinException;
import tagjoin.core.storage.Place;
import tagjoin.core.type.Axis;
import tagjoin.core.type.Column;
import tagjoin.core.type.ColumnType;

/** Refuses columns that have no order where one is needed. As text, 10 would come before 9. */
final class Ordered {
  private static final ColumnType TIMESTAMP = ColumnType.parse("timestamp").orElseThrow();

  private Ordered() {}

  static void check(Place place, String setting, String table, Column column) {
    if (!Axis.orders(column.type())) {
      throw refusal(place, setting, Map.of(table, List.of(new Column(column.name(), TIMESTAMP))));
    }
  }

  static void checkAsOf(
      List<JoinStep> steps, JoinStep step, Function<String, List<Column>> columnsOf) {
    AsOf asOf = step.spec().asOf();
    if (asOf == null) {
      return;
    }
    Map<String, List<Column>> unordered = new LinkedHashMap<>();
    List<Column> all =
        Side.BOTH.stream()
            .flatMap(side -> requireNonNull(step.input(side).time()).all().stream())
            .map(TimeColumns.At::column)
            .toList();
    Optional<ColumnType> number =
        all.stream().map(Column::type).filter(ColumnType::isNumber).findFirst();
    for (Side side : Side.BOTH) {
      // An end that is taken for a timestamp would not cover its day, while a date that is none is
      // rejected.
      ColumnType likely =
          number.orElse(side.pick(TIMESTAMP, ColumnType.of(ColumnType.Kind.DATE))).in(null);
      for (TimeColumns.At time : requireNonNull(step.input(side).time()).all()) {
        if (time.column().type().isMerged()) {
          throw TagjoinException.wrongJob(
              "%s: '%s' is merged from two notations, and has no order. Name one table's, as in"
                  + " TABLE.%s.",
              asOf.place(), time.column().name(), time.column().name());
        }
        ColumnSources.of(steps, step, side, time.position())
            .filter(source -> !Axis.orders(time.column().type()))
            .forEach(
                source ->
                    unordered
                        .computeIfAbsent(source.table(), table -> new ArrayList<>())
                        .add(
                            new Column(
                                columnsOf.apply(source.table()).get(source.column()).name(),
                                likely)));
      }
    }
    List<ColumnType> types = all.stream().map(Column::type).toList();
    if (!unordered.isEmpty()) {
      throw refusal(asOf.place(), "as_of", unordered);
    }
    if (!Axis.haveOne(types)) {
      throw TagjoinException.wrongJob(
          "%s: 'as_of' cannot compare %s. They must all be dates or timestamps, or all numbers that"
              + " 38 digits hold. Correct their 'types'.",
          asOf.place(),
          all.stream()
              .map(column -> "'" + column.name() + "' (" + column.type() + ")")
              .collect(joining(", ")));
    }
    AsOf.Within within = asOf.within();
    if (within != null && (within.unit() != null) != types.get(0).isMoment()) {
      throw TagjoinException.wrongJob(
          "%s: '%s' is %s, so 'within' takes %s.",
          asOf.place(),
          asOf.from(),
          types.get(0).isMoment() ? "a time" : "a number",
          types.get(0).isMoment() ? "a unit, as in 4 days" : "a number with no unit");
    }
  }

  /** Each of {@code columns} has the type to suggest. */
  private static TagjoinException refusal(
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
