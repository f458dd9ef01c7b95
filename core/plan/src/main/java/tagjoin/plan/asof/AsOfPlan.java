package tagjoin.plan.asof;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.data.value.SortKeyEncoder;
import tagjoin.plan.column.OrderableTypes;
import tagjoin.plan.column.Scope;
import tagjoin.plan.column.TableColumn;
import tagjoin.spec.AsOf;
import tagjoin.spec.Side;
import tagjoin.spec.Span;

/** A join's {@code as_of}, with every name resolved. */
public record AsOfPlan(AsOf spec, TimeColumns left, TimeColumns right) {

  public static AsOfPlan resolve(AsOf spec, Scope left, Scope right) {
    return new AsOfPlan(
        spec,
        TimeColumns.resolve(spec, Side.LEFT, left, right),
        TimeColumns.resolve(spec, Side.RIGHT, left, right));
  }

  public TimeColumns times(Side side) {
    return side.pick(left, right);
  }

  public IntervalReader reader(Side side) {
    return new IntervalReader(times(side));
  }

  /** Where a side's rows have their times: the start first, and then any end. */
  public IntStream positions(Side side) {
    return times(side).all().stream().mapToInt(TimeColumns.At::position);
  }

  /**
   * Throws unless its columns can be compared with each other. {@code sourcesOf} gives the tables'
   * columns that fill a position on a side.
   */
  public void checkTypes(BiFunction<Side, Integer, Stream<TableColumn>> sourcesOf) {
    Map<String, List<Column>> unordered = new LinkedHashMap<>();
    List<Column> all =
        Side.BOTH.stream()
            .flatMap(side -> times(side).all().stream())
            .map(TimeColumns.At::column)
            .toList();
    Optional<ColumnType> number =
        all.stream().map(Column::type).filter(ColumnType::isNumber).findFirst();
    for (Side side : Side.BOTH) {
      // Suggest a date for the right side. A date that is declared a timestamp would silently not
      // cover its whole day as an end, while a timestamp that is declared a date is rejected.
      ColumnType likely =
          number
              .orElse(side.pick(OrderableTypes.TIMESTAMP, ColumnType.of(ColumnType.Kind.DATE)))
              .in(null);
      for (TimeColumns.At time : times(side).all()) {
        if (time.column().type().isMerged()) {
          throw TagjoinException.wrongJob(
              "%s: '%s' is a key merged from two columns in different formats, so it cannot be"
                  + " ordered. Name one table's column, as in TABLE.%s.",
              spec.place(), time.column().name(), time.column().name());
        }
        if (!SortKeyEncoder.orders(time.column().type())) {
          for (TableColumn source : sourcesOf.apply(side, time.position()).toList()) {
            unordered
                .computeIfAbsent(source.table(), table -> new ArrayList<>())
                .add(new Column(source.name(), likely));
          }
        }
      }
    }
    List<ColumnType> types = all.stream().map(Column::type).toList();
    if (!unordered.isEmpty()) {
      throw OrderableTypes.refusal(spec.place(), "as_of", unordered);
    }
    if (!SortKeyEncoder.canEncodeTogether(types)) {
      throw TagjoinException.wrongJob(
          "%s: 'as_of' cannot compare %s. They must all be dates or timestamps, or all numbers of"
              + " at most 38 digits. Correct their 'types'.",
          spec.place(),
          all.stream()
              .map(column -> "'" + column.name() + "' (" + column.type() + ")")
              .collect(joining(", ")));
    }
    Span within = spec.within();
    if (within != null && (within.unit() != null) != types.get(0).isMoment()) {
      throw TagjoinException.wrongJob(
          "%s: '%s' is %s, so 'within' takes %s.",
          spec.place(),
          spec.from(),
          types.get(0).isMoment() ? "a time" : "a number",
          types.get(0).isMoment() ? "a unit, as in 4 days" : "a number with no unit");
    }
  }
}
