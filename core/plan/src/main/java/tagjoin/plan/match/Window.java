package tagjoin.plan.match;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.row.ColumnRun;
import tagjoin.data.row.Row;
import tagjoin.data.type.ColumnType;
import tagjoin.data.type.ComparisonRule;
import tagjoin.data.value.SortKey;
import tagjoin.data.value.SortKeyEncoder;
import tagjoin.data.value.SortKeyReader;
import tagjoin.plan.column.TableColumn;
import tagjoin.spec.MatchRule.Near;
import tagjoin.spec.Side;
import tagjoin.spec.Span;

/**
 * An entry of a rule's {@code near}. A row's value in it is a {@link SortKey}, which is called its
 * point.
 */
public record Window(Near spec, ColumnPair columns) {
  /** Tests pairs of points, in one thread. */
  public interface Test {
    /**
     * Negative if {@code right} lies before the window of {@code left}, positive if after it, and
     * otherwise 0.
     */
    int compare(SortKey left, SortKey right);

    /** The same for a row of either side and a point of the other side. */
    default int compareOther(Side side, SortKey own, SortKey other) {
      return side == Side.LEFT ? compare(own, other) : -compare(other, own);
    }
  }

  /**
   * Returns a function that puts a row's point in its second argument, and tells whether the row
   * has one.
   */
  public BiPredicate<Row, SortKey> points(Side side) {
    SortKeyReader reader = encoder().readerOf(columns.at(side).column().type());
    ColumnRun run = columns.at(side).run();
    Row cell = new Row();
    return (row, into) ->
        reader.read(run.in(row, cell).bytes(), cell.start(), cell.end() - 1, into);
  }

  public Test test() {
    Comparator<SortKey> toStart = comparingDistanceWith(spec.from(), RoundingMode.CEILING);
    Comparator<SortKey> toEnd = comparingDistanceWith(spec.through(), RoundingMode.FLOOR);
    return (left, right) ->
        toStart.compare(left, right) < 0 ? -1 : toEnd.compare(left, right) > 0 ? 1 : 0;
  }

  /**
   * Compares right minus left with {@code end}. An end that is finer than the columns is rounded
   * inwards.
   */
  private Comparator<SortKey> comparingDistanceWith(Span end, RoundingMode inwards) {
    SortKeyEncoder encoder = encoder();
    BigDecimal size =
        encoder.comparison() == ComparisonRule.EXACT_NUMBERS
            ? end.size().setScale(encoder.scale(), inwards)
            : end.size();
    Consumer<SortKey> add = encoder.adding(size.abs());
    SortKey moved = new SortKey();
    boolean movesLeft = size.signum() >= 0;
    return (left, right) -> {
      add.accept(moved.set(movesLeft ? left : right));
      return movesLeft ? order(right, moved) : order(moved, left);
    };
  }

  private static int order(SortKey one, SortKey other) {
    return one.isBefore(other) ? -1 : one.isAt(other) ? 0 : 1;
  }

  private SortKeyEncoder encoder() {
    return SortKeyEncoder.of(columns.types());
  }

  /**
   * The wider windows that advice tries: 1, 3 and 7 steps more at each end. A step is one of the
   * window's unit, or for numbers its own reach.
   */
  public List<Window> wider() {
    ChronoUnit unit = spec.from().plus(spec.through()).unit();
    BigDecimal step =
        encoder().isOfMoments()
            ? BigDecimal.ONE
            : spec.from().size().abs().max(spec.through().size().abs());
    return Stream.of(1, 3, 7)
        .map(
            steps ->
                new Span(
                    step.multiply(BigDecimal.valueOf(steps)),
                    unit == null && encoder().isOfMoments() ? ChronoUnit.DAYS : unit))
        .map(more -> new Window(spec.widened(more), columns))
        .toList();
  }

  void checkTypes(BiFunction<Side, Integer, Stream<TableColumn>> sourcesOf) {
    boolean hasUnit = spec.from().unit() != null || spec.through().unit() != null;
    columns.checkTyped(
        spec.place(),
        "'near' compares",
        hasUnit ? ColumnType.of(ColumnType.Kind.DATE) : MatchPlan.LIKELY_MONEY,
        sourcesOf);
    if (!SortKeyEncoder.canEncodeTogether(columns.types())) {
      throw TagjoinException.wrongJob(
          "%s: 'near' cannot compare %s. Both must be dates or timestamps, or both numbers of at"
              + " most 38 digits. Correct their 'types'.",
          spec.place(), columns);
    }
    boolean ofTimes = encoder().isOfMoments();
    for (Span end : List.of(spec.from(), spec.through())) {
      if (ofTimes ? end.unit() == null && end.amount().signum() != 0 : end.unit() != null) {
        throw TagjoinException.wrongJob(
            "%s: The window is on %s, so its ends take %s.",
            spec.place(), columns, ofTimes ? "a unit, as in 3 days" : "a number with no unit");
      }
    }
    if (spec.from().size().compareTo(spec.through().size()) > 0) {
      throw TagjoinException.wrongJob(
          "%s: The window ends before it starts. Swap 'from' and 'through'.", spec.place());
    }
  }
}
