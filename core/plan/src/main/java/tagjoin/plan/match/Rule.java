package tagjoin.plan.match;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.plan.column.KeyColumns;
import tagjoin.spec.Side;
import tagjoin.spec.Tolerance;

/**
 * One rule of a {@link MatchPlan}. Every kind gives each row a key, and then decides on the rows of
 * one key at a time.
 */
public sealed interface Rule {
  String name();

  /** Stands in for a switch over the kinds, as {@code JoinKind#match} does. */
  <R> R byKind(Function<Pairs, R> pairs, Function<Sums, R> sums, Function<Listed, R> listed);

  /** The columns that must be equal, or those by which {@code listed} names a side's rows. */
  List<KeyPart> key(Side side);

  default List<Window> windows() {
    return List.of();
  }

  /** How many points order the rows of one key. See {@link RuleReader}. */
  default int points() {
    return byKind(pairs -> windows().size(), sums -> 0, listed -> 1);
  }

  /** All columns that it orders or adds up. */
  default Stream<ColumnPair> typedColumns() {
    return windows().stream().map(Window::columns);
  }

  /**
   * One row matches one row, if each is the other's only candidate.
   *
   * @param inOrder whether rows with the same key and points count as one candidate
   * @param cancels whether all compared cells are part of the key, as under "repeats: cancel"
   */
  record Pairs(
      String name,
      FileLine place,
      KeyColumns on,
      List<Window> windows,
      boolean inOrder,
      boolean cancels)
      implements Rule {
    @Override
    public <R> R byKind(
        Function<Pairs, R> pairs, Function<Sums, R> sums, Function<Listed, R> listed) {
      return pairs.apply(this);
    }

    @Override
    public List<KeyPart> key(Side side) {
      return side.pick(on.left(), on.right());
    }
  }

  /**
   * All of a key's rows on the side {@code many} match the other side's one row, if they add up to
   * it.
   */
  record Sums(
      String name,
      FileLine place,
      KeyColumns on,
      List<Window> windows,
      ColumnPair values,
      Side many,
      @Nullable Tolerance within)
      implements Rule {
    @Override
    public <R> R byKind(
        Function<Pairs, R> pairs, Function<Sums, R> sums, Function<Listed, R> listed) {
      return sums.apply(this);
    }

    @Override
    public List<KeyPart> key(Side side) {
      return side.pick(on.left(), on.right());
    }

    @Override
    public Stream<ColumnPair> typedColumns() {
      return Stream.concat(Stream.of(values), windows.stream().map(Window::columns));
    }

    /**
     * Returns the test for whether the one row and a row of the side {@code many}, in that order,
     * are within all windows.
     */
    public BiPredicate<Row, Row> nearness() {
      BiPredicate<Row, Row> all = (one, row) -> true;
      for (Window window : windows) {
        BiPredicate<Row, SortKey> ofOne = window.points(many.other());
        BiPredicate<Row, SortKey> ofMany = window.points(many);
        Window.Test test = window.test();
        SortKey own = new SortKey();
        SortKey other = new SortKey();
        all =
            all.and(
                (one, row) ->
                    ofOne.test(one, own)
                        && ofMany.test(row, other)
                        && test.compareOther(many.other(), own, other) == 0);
      }
      return all;
    }

    public boolean allows(BigDecimal sum, BigDecimal value) {
      return within == null ? sum.compareTo(value) == 0 : within.allows(sum, value);
    }
  }

  /**
   * The rows match that a table names together.
   *
   * @param source the name of the table or the step that gives its rows, which have {@code width}
   *     columns
   * @param left the columns of a left row, and those of that table which name it
   */
  record Listed(
      String name, String table, String source, int width, KeyColumns left, KeyColumns right)
      implements Rule {
    @Override
    public <R> R byKind(
        Function<Pairs, R> pairs, Function<Sums, R> sums, Function<Listed, R> listed) {
      return listed.apply(this);
    }

    @Override
    public List<KeyPart> key(Side side) {
      return side.pick(left, right).left();
    }
  }
}
