package tagjoin.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import tagjoin.data.type.ColumnType.Kind;
import tagjoin.plan.compare.ComparedColumn;
import tagjoin.spec.Side;

/**
 * A column of local times, as Hive stores them, that a join compares with instants in UTC, as Spark
 * stores them. Each engine shows both kinds in the site's zone, so two values can look equal
 * although they are hours apart.
 *
 * @param setting the one that compares them, such as "'as_of'"
 * @param column the position of the local times in that side's rows
 */
public record LocalTimeAgainstInstant(String setting, Side side, int column) {
  private static final Set<Kind> MOMENTS = Set.of(Kind.UTC_INT96, Kind.UTC_TIMESTAMP);

  public static List<LocalTimeAgainstInstant> allIn(JoinStep step) {
    Map<String, ToIntFunction<Side>> columns = new LinkedHashMap<>();
    for (int i = 0; i < step.spec().on().size(); i++) {
      int key = i;
      columns.put(
          "The key '" + step.spec().on().get(key).left().name() + "'",
          side -> step.input(side).key().get(key).column());
    }
    for (ComparedColumn pair : step.compared()) {
      columns.put("'compare' of '" + pair.name() + "'", side -> pair.part(side).column());
    }
    columns.putAll(step.kind().comparedColumns());
    List<LocalTimeAgainstInstant> found = new ArrayList<>();
    columns.forEach(
        (setting, position) -> {
          Function<Side, Kind> kind =
              side -> step.input(side).columns().get(position.applyAsInt(side)).type().kind();
          for (Side side : Side.BOTH) {
            if (kind.apply(side) == Kind.INT96 && MOMENTS.contains(kind.apply(side.other()))) {
              found.add(new LocalTimeAgainstInstant(setting, side, position.applyAsInt(side)));
            }
          }
        });
    return found;
  }
}
