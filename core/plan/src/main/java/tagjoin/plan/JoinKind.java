package tagjoin.plan;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.plan.column.Scope;
import tagjoin.spec.AsOf;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.Side;

/**
 * What decides, besides equal keys, whether two rows match. Each stage has one package for each
 * kind, and calls {@link #match} once to choose it. Java 17 cannot switch over a sealed type, so
 * {@code match} stands in for the switch: a new kind adds a parameter, which every caller must
 * give.
 */
public sealed interface JoinKind {
  <R> R match(Supplier<R> equi, Function<AsOfPlan, R> asOf);

  /** Two rows match if their keys are equal. */
  record EquiJoin() implements JoinKind {
    @Override
    public <R> R match(Supplier<R> equi, Function<AsOfPlan, R> asOf) {
      return equi.get();
    }
  }

  /** A left row matches the right rows with its key that are valid at its time. */
  record AsOfJoin(AsOfPlan plan) implements JoinKind {
    @Override
    public <R> R match(Supplier<R> equi, Function<AsOfPlan, R> asOf) {
      return asOf.apply(plan);
    }
  }

  static JoinKind resolve(JoinSpec join, Scope left, Scope right) {
    AsOf asOf = join.asOf();
    return asOf == null ? new EquiJoin() : new AsOfJoin(AsOfPlan.resolve(asOf, left, right));
  }

  /** Whether every pair of rows with equal keys matches. */
  default boolean matchesByKeysAlone() {
    return match(() -> true, asOf -> false);
  }

  /** The positions of the columns, besides the key's, that decide whether a side's row matches. */
  default IntStream otherColumns(Side side) {
    return match(IntStream::empty, asOf -> asOf.positions(side));
  }

  /** Returns the as-of plan, for features that only an as-of join has, such as advice on times. */
  default Optional<AsOfPlan> asOf() {
    return match(Optional::empty, Optional::of);
  }
}
