package tagjoin.plan;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.plan.column.ColumnMapping;
import tagjoin.plan.column.MergedKeyFormatter;
import tagjoin.plan.compare.CellNormalizer;
import tagjoin.plan.compare.ComparePlan;
import tagjoin.plan.compare.ComparedColumn;
import tagjoin.plan.compare.PairComparator;
import tagjoin.plan.compare.PairStatus;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.JoinType;
import tagjoin.spec.PartSettings;
import tagjoin.spec.Side;

/**
 * One join with every name resolved to a position.
 *
 * @param number counted from 1
 * @param parts how the result is written; null if it is only the next step's left side
 */
public record JoinStep(
    int number,
    JoinSpec spec,
    JoinKind kind,
    JoinInput left,
    JoinInput right,
    @Nullable ComparePlan compare,
    List<ColumnMapping> mappings,
    List<Column> columns,
    @Nullable PartSettings parts)
    implements Step {
  public JoinStep {
    mappings = List.copyOf(mappings);
    columns = List.copyOf(columns);
  }

  /** The right tables of joins that run as one job, for its name. */
  public static String tablesOf(List<JoinStep> pass) {
    return pass.get(0).right().name()
        + (pass.size() == 1 ? "" : " and " + (pass.size() - 1) + " more");
  }

  public JoinInput input(Side side) {
    return side.pick(left, right);
  }

  @Override
  public <R> R match(IOFunction<UniqueStep, R> unique, IOFunction<JoinStep, R> join)
      throws IOException {
    return join.apply(this);
  }

  public JoinType type() {
    return spec.type();
  }

  @Override
  public String name() {
    return "join:" + right.name();
  }

  /** As in "left join with dept on [deptno]". */
  @Override
  public String title() {

    return type()
        + " join with "
        + right.name()
        + (spec.on().isEmpty()
            ? ""
            : spec.on().stream()
                .map(key -> key.asYaml(key.how()))
                .collect(joining(", ", " on [", "]")))
        + kind.match(() -> "", asOf -> " as of " + asOf.spec().left());
  }

  /** The positions in the result of the columns that {@code side} fills. */
  public int[] positionsFrom(Side side) {
    return IntStream.range(0, mappings.size())
        .filter(i -> !mappings.get(i).isStatus() && mappings.get(i).isLeft() == (side == Side.LEFT))
        .toArray();
  }

  /** The positions in the result of this join's {@code _status}, which neither side fills. */
  public int[] positionsOfStatus() {
    return IntStream.range(0, mappings.size()).filter(i -> mappings.get(i).isStatus()).toArray();
  }

  /** The positions in the result of the left's share, then of the right's, then of the status. */
  public int[] positionsLeftThenRight() {
    return Stream.of(positionsFrom(Side.LEFT), positionsFrom(Side.RIGHT), positionsOfStatus())
        .flatMapToInt(Arrays::stream)
        .toArray();
  }

  /** What fills the {@link #positionsOfStatus}. */
  public Row status(PairStatus status) {
    return Row.of(Collections.nCopies(positionsOfStatus().length, status.toString()));
  }

  /** None without {@code compare}. */
  public List<ComparedColumn> compared() {
    return compare == null ? List.of() : compare.columns();
  }

  public boolean skipsSame() {
    return compare != null && compare.skipsSame();
  }

  public CellNormalizer cellNormalizer(Side side) {
    return new CellNormalizer(compared(), side, input(side).width());
  }

  public PairComparator pairComparator(PairComparator.Listener listener) {
    return new PairComparator(
        compared(), cellNormalizer(Side.LEFT), cellNormalizer(Side.RIGHT), listener);
  }

  /** A side's columns of the key, with one for each of the left's. */
  public int[] keyColumns(Side side) {
    List<Integer> onLeft = left.key().stream().map(KeyPart::column).toList();
    return IntStream.range(0, onLeft.size())
        .filter(i -> onLeft.indexOf(onLeft.get(i)) == i)
        .map(i -> input(side).key().get(i).column())
        .toArray();
  }

  /** The left's names for those. */
  public List<String> keyNames() {
    return Arrays.stream(keyColumns(Side.LEFT))
        .mapToObj(i -> left.columns().get(i).name())
        .toList();
  }

  /** Picks from a right row what a join must keep of it: its share, or all if it is compared. */
  public UnaryOperator<Row> rightToKeep() {
    return compare == null ? projection(Side.RIGHT) : UnaryOperator.identity();
  }

  /** Whether a {@link #rightToKeep} has a column of the right's key. */
  public boolean rightToKeepHasAKey() {
    return right.key().stream()
        .anyMatch(
            part ->
                compare != null
                    || Arrays.stream(positionsFrom(Side.RIGHT))
                        .anyMatch(at -> mappings.get(at).right() == part.column()));
  }

  /** Picks from a row of {@code side} the columns that it fills. */
  public UnaryOperator<Row> projection(Side side) {
    return filling(side, side);
  }

  /**
   * Picks from a right row with no partner what stands in for the left's share: nulls and merged
   * keys.
   */
  public UnaryOperator<Row> standInForLeft() {
    return filling(Side.LEFT, Side.RIGHT);
  }

  private UnaryOperator<Row> filling(Side projection, Side from) {
    List<ColumnMapping> own =
        Arrays.stream(positionsFrom(projection)).mapToObj(mappings::get).toList();
    int[] columns =
        own.stream().mapToInt(mapping -> from.pick(mapping.left(), mapping.right())).toArray();
    return new MergedKeyFormatter(own, from).after(new Projection(columns, input(from).width()));
  }

  /** What stands in for the right's share beside a left row with no partner. */
  public Row standInForRight() {
    return Row.of(Collections.nCopies(positionsFrom(Side.RIGHT).length, null));
  }
}
