package tagjoin.plan.asof;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Axis;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.plan.column.Ordered;
import tagjoin.spec.AsOf;
import tagjoin.spec.Side;

/** Refuses an {@code as_of} whose columns cannot be compared with each other. */
public final class TimeTypes {
  /** A column as its own table names it. */
  public record TableColumn(String table, String name) {}

  private TimeTypes() {}

  /** {@code sourcesOf} gives the tables' columns that fill a position on a side. */
  public static void check(
      AsOf asOf,
      Function<Side, TimeColumns> times,
      BiFunction<Side, Integer, Stream<TableColumn>> sourcesOf) {
    Map<String, List<Column>> unordered = new LinkedHashMap<>();
    List<Column> all =
        Side.BOTH.stream()
            .flatMap(side -> times.apply(side).all().stream())
            .map(TimeColumns.At::column)
            .toList();
    Optional<ColumnType> number =
        all.stream().map(Column::type).filter(ColumnType::isNumber).findFirst();
    for (Side side : Side.BOTH) {
      // An end that is taken for a timestamp would not cover its day, while a date that is none is
      // rejected.
      ColumnType likely =
          number.orElse(side.pick(Ordered.TIMESTAMP, ColumnType.of(ColumnType.Kind.DATE))).in(null);
      for (TimeColumns.At time : times.apply(side).all()) {
        if (time.column().type().isMerged()) {
          throw TagjoinException.wrongJob(
              "%s: '%s' is merged from two notations, and has no order. Name one table's, as in"
                  + " TABLE.%s.",
              asOf.place(), time.column().name(), time.column().name());
        }
        sourcesOf
            .apply(side, time.position())
            .filter(source -> !Axis.orders(time.column().type()))
            .forEach(
                source ->
                    unordered
                        .computeIfAbsent(source.table(), table -> new ArrayList<>())
                        .add(new Column(source.name(), likely)));
      }
    }
    List<ColumnType> types = all.stream().map(Column::type).toList();
    if (!unordered.isEmpty()) {
      throw Ordered.refusal(asOf.place(), "as_of", unordered);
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
}
