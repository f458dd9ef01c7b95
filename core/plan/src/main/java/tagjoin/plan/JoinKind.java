package tagjoin.plan;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tagjoin.data.row.Row;
import tagjoin.plan.asof.AsOfPlan;
import tagjoin.plan.asof.TimeColumns;
import tagjoin.plan.column.KeyColumns;
import tagjoin.plan.column.Scope;
import tagjoin.plan.column.TableColumn;
import tagjoin.plan.match.MatchPlan;
import tagjoin.spec.AsOf;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.MatchRule;
import tagjoin.spec.Side;

/**
 * What decides, besides equal keys, whether two rows match. The join and validation each have one
 * package for each kind, and call {@link #match} once to choose it. Java 17 cannot switch over a
 * sealed type, so {@code match} stands in for the switch: a new kind adds a parameter, which both
 * callers must give. All other code asks the methods here, whose defaults are an equi-join's.
 */
public sealed interface JoinKind {
  static JoinKind resolve(
      JoinSpec join, Scope left, Scope right, Function<String, MatchPlan.ListedTable> tables) {
    List<MatchRule> rules = join.match();
    if (rules != null) {
      return new MatchJoin(MatchPlan.resolve(rules, left, right, tables));
    }
    if (join.cancelsRepeats() && join.on().isEmpty()) {
      return new MatchJoin(
          MatchPlan.cancelling(new KeyColumns(List.of(), List.of()), join.place()));
    }
    AsOf asOf = join.asOf();
    return asOf == null ? new EquiJoin() : new AsOfJoin(AsOfPlan.resolve(asOf, left, right));
  }

  <R> R match(Supplier<R> equi, Function<AsOfPlan, R> asOf, Function<MatchPlan, R> byRules);

  /** Its rules, if it runs as one MapReduce job for each, and not by a strategy. */
  default Optional<MatchPlan> rules() {
    return Optional.empty();
  }

  /** Whether every pair of rows with equal keys matches. */
  default boolean matchesByKeysAlone() {
    return this instanceof EquiJoin;
  }

  /** What follows the keys in the join's title, such as " as of ordered_at". */
  default String titleSuffix() {
    return "";
  }

  /** What the join's rows depend on among its {@code checks}. A change there redoes the join. */
  default List<Boolean> checksThatChangeRows(JoinSpec join) {
    return List.of();
  }

  /**
   * The positions of the columns, besides the key's, that decide whether a side's row matches. The
   * join may find nulls in all others.
   */
  default IntStream otherColumns(Side side) {
    return IntStream.empty();
  }

  /** Returns the test for whether a left row has what it needs in the {@link #otherColumns}. */
  default Predicate<Row> hasOtherColumns() {
    return row -> true;
  }

  /** For each setting that compares a left column with a right one, their positions. */
  default Map<String, ToIntFunction<Side>> comparedColumns() {
    return Map.of();
  }

  /**
   * Throws unless its columns can be compared with each other. {@code sourcesOf} gives the tables'
   * columns that fill a position on a side.
   */
  default void checkTypes(BiFunction<Side, Integer, Stream<TableColumn>> sourcesOf) {}

  /**
   * If the right rows of one key are versions of each other, the columns that say when each holds.
   */
  default Optional<TimeColumns> rightVersions() {
    return Optional.empty();
  }

  /** Two rows match if their keys are equal. */
  record EquiJoin() implements JoinKind {
    @Override
    public <R> R match(
        Supplier<R> equi, Function<AsOfPlan, R> asOf, Function<MatchPlan, R> byRules) {
      return equi.get();
    }
  }

  /** A left row matches the right rows with its key that are valid at its time. */
  record AsOfJoin(AsOfPlan plan) implements JoinKind {
    @Override
    public <R> R match(
        Supplier<R> equi, Function<AsOfPlan, R> asOf, Function<MatchPlan, R> byRules) {
      return asOf.apply(plan);
    }

    @Override
    public String titleSuffix() {
      return " as of " + plan.spec().left();
    }

    @Override
    public List<Boolean> checksThatChangeRows(JoinSpec join) {
      return List.of(join.allowsOverlaps());
    }

    @Override
    public IntStream otherColumns(Side side) {
      return plan.positions(side);
    }

    @Override
    public Predicate<Row> hasOtherColumns() {
      return plan.reader(Side.LEFT)::read;
    }

    @Override
    public Map<String, ToIntFunction<Side>> comparedColumns() {
      return Map.of("'as_of'", side -> plan.times(side).start().position());
    }

    @Override
    public void checkTypes(BiFunction<Side, Integer, Stream<TableColumn>> sourcesOf) {
      plan.checkTypes(sourcesOf);
    }

    @Override
    public Optional<TimeColumns> rightVersions() {
      return Optional.of(plan.right());
    }
  }

  /** Rules pair the rows, and a row is in one match at most. */
  record MatchJoin(MatchPlan plan) implements JoinKind {
    @Override
    public <R> R match(
        Supplier<R> equi, Function<AsOfPlan, R> asOf, Function<MatchPlan, R> byRules) {
      return byRules.apply(plan);
    }

    @Override
    public Optional<MatchPlan> rules() {
      return Optional.of(plan);
    }

    @Override
    public IntStream otherColumns(Side side) {
      return plan.positions(side);
    }

    @Override
    public Map<String, ToIntFunction<Side>> comparedColumns() {
      return plan.comparedColumns();
    }

    @Override
    public void checkTypes(BiFunction<Side, Integer, Stream<TableColumn>> sourcesOf) {
      plan.checkTypes(sourcesOf);
    }
  }
}
