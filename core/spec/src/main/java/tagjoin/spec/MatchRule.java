package tagjoin.spec;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;

/**
 * An entry of a join's {@code match}.
 *
 * @param inOrder whether it has "ties: in-order"
 * @param listed if it is not null, the rule has no other setting
 */
public record MatchRule(
    String name,
    List<KeySpec> on,
    List<Near> near,
    boolean inOrder,
    @Nullable Sum sum,
    @Nullable Listed listed,
    FileLine place) {
  /**
   * A window. The right value minus the left one must lie from {@code from} through {@code
   * through}.
   */
  public record Near(String left, String right, Span from, Span through, FileLine place) {
    /** The same window with each end moved out by {@code more}. */
    public Near widened(Span more) {
      return new Near(left, right, from.plus(more.negate()), through.plus(more), place);
    }
  }

  /** The rows of the side {@code many} must add up to the value of the other side's one row. */
  public record Sum(String left, String right, Side many, @Nullable Tolerance within) {}

  /**
   * Pairs that a person has written down in {@code table}.
   *
   * @param left how a row of that table names a left row. Each entry's right column is the table's
   */
  public record Listed(String table, List<KeySpec> left, List<KeySpec> right) {}

  Stream<String> namedColumns(Side side) {
    return Stream.of(
            on.stream().map(key -> side.pick(key.left(), key.right()).name()),
            near.stream().map(window -> side.pick(window.left(), window.right())),
            Stream.ofNullable(sum).map(own -> side.pick(own.left(), own.right())),
            Stream.ofNullable(listed)
                .flatMap(own -> side.pick(own.left(), own.right()).stream())
                .map(key -> key.left().name()))
        .flatMap(names -> names);
  }
}
