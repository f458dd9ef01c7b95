package tagjoin.plan.compare;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.plan.column.OrderableTypes;
import tagjoin.plan.column.TableColumn;
import tagjoin.spec.Side;
import tagjoin.spec.Tolerance;

/**
 * A join's {@code compare}, with every name resolved.
 *
 * @param leftOnly under {@code all}, the columns that the right lacks
 * @param skipsSame whether the result leaves out the pairs that are the same
 */
public record ComparePlan(
    List<ComparedColumn> columns,
    List<String> leftOnly,
    List<String> rightOnly,
    boolean skipsSame) {
  /**
   * Throws if a tolerance is a time, and its columns are not. The planner cannot, since it also
   * runs before the types are known.
   */
  public void checkTypes(
      BiFunction<Side, Integer, Stream<TableColumn>> sourcesOf,
      Function<Side, List<Column>> columnsOf) {
    for (ComparedColumn column : columns) {
      Tolerance within = column.entry().within();
      if (within == null || !within.isATime() || column.entry().columns().how() != null) {
        continue;
      }
      Map<String, List<Column>> untyped = new LinkedHashMap<>();
      for (Side side : Side.BOTH) {
        int position = column.part(side).column();
        if (!columnsOf.apply(side).get(position).type().isMoment()) {
          sourcesOf
              .apply(side, position)
              .forEach(
                  source ->
                      untyped.put(
                          source.table(),
                          List.of(new Column(source.name(), OrderableTypes.TIMESTAMP))));
        }
      }
      if (!untyped.isEmpty()) {
        throw TagjoinException.wrongJob(
            "%s: 'within' is a time, so '%s' must be a date or a timestamp on both sides. Give %s.",
            column.entry().columns().place(), column.name(), OrderableTypes.typesFor(untyped));
      }
    }
  }
}
