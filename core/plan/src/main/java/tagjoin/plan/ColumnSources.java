package tagjoin.plan;

import java.util.List;
import java.util.stream.Stream;
import tagjoin.plan.column.ColumnMapping;
import tagjoin.spec.Side;

/** Follows a column back through the earlier joins to the tables that its values come from. */
public final class ColumnSources {
  private ColumnSources() {}

  /** A position among a table's columns. */
  public record Source(String table, int column) {}

  /** Returns the table columns behind {@code column}: several, if an earlier join merged it. */
  public static Stream<Source> of(List<JoinStep> steps, JoinStep step, Side side, int column) {
    if (side == Side.RIGHT || step.number() == 1) {
      // The join itself makes the columns past the stored ones.
      return column < step.input(side).stored().size()
          ? Stream.of(new Source(step.input(side).name(), column))
          : Stream.of();
    }
    JoinStep earlier = steps.get(step.number() - 2);
    ColumnMapping mapping = earlier.mappings().get(column);
    return Side.BOTH.stream()
        .filter(from -> from.pick(mapping.left(), mapping.right()) != ColumnMapping.NONE)
        .flatMap(from -> of(steps, earlier, from, from.pick(mapping.left(), mapping.right())));
  }
}
