package tagjoin.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Phrases;
import tagjoin.data.key.KeyPart;
import tagjoin.data.key.KeyReader;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Projection;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;
import tagjoin.plan.carry.CarryPlan;
import tagjoin.plan.column.ColumnMapping;
import tagjoin.plan.column.KeyColumns;
import tagjoin.plan.column.MergedKeyFormatter;
import tagjoin.plan.column.PlaceColumns;
import tagjoin.plan.compare.CellNormalizer;
import tagjoin.plan.compare.ComparePlan;
import tagjoin.plan.compare.ComparedColumn;
import tagjoin.plan.compare.PairComparator;
import tagjoin.plan.compare.PairStatus;
import tagjoin.plan.match.MatchPlan;
import tagjoin.spec.JoinSpec;
import tagjoin.spec.JoinType;
import tagjoin.spec.PartSettings;
import tagjoin.spec.Side;

/**
 * One join with every name resolved to a position.
 *
 * @param number counted from 1
 * @param carries one for each side whose rows may wait, the left first
 * @param parts how the result is written; null if it is only the next step's left side
 * @param origins null unless the step needs them, and until {@link #withOrigins} has given them
 */
public record JoinStep(
    int number,
    JoinSpec spec,
    JoinKind kind,
    JoinInput left,
    JoinInput right,
    @Nullable ComparePlan compare,
    List<CarryPlan> carries,
    List<ColumnMapping> mappings,
    List<Column> columns,
    @Nullable PartSettings parts,
    @Nullable Origins origins)
    implements Step {
  public JoinStep {
    mappings = List.copyOf(mappings);
    columns = List.copyOf(columns);
  }

  /** Names the right tables of fused joins, as in "dept and 2 more", for the job's name. */
  public static String tablesOf(List<JoinStep> fused) {
    return fused.get(0).right().name()
        + (fused.size() == 1 ? "" : " and " + (fused.size() - 1) + " more");
  }

  /** Gives the step what only ingest can know, if it selects a row's place or lets rows wait. */
  JoinStep withOrigins(Origins known) {
    return carries.isEmpty() && Side.BOTH.stream().noneMatch(this::selectsPlace)
        ? this
        : new JoinStep(
            number, spec, kind, left, right, compare, carries, mappings, columns, parts, known);
  }

  /**
   * Whether the result takes one of the {@link PlaceColumns}, which lie past the end of a side's
   * rows.
   */
  private boolean selectsPlace(Side side) {
    return mappings.stream()
        .anyMatch(mapping -> side.pick(mapping.left(), mapping.right()) >= input(side).width());
  }

  /** Its {@code carry} for the left side, if it has one. */
  public @Nullable CarryPlan carry() {
    return carries.isEmpty() ? null : carries.get(0);
  }

  /**
   * Returns the test for whether a row without a partner is open, and so stays out of the result.
   * It is if its side has {@code carry}, and it has not expired. Except under {@code match}, its
   * key must also be one that could match.
   */
  public Predicate<Row> staysOpen(Side side) {
    CarryPlan carry = carries.stream().filter(own -> own.side() == side).findFirst().orElse(null);
    if (carry == null) {
      return row -> false;
    }
    Origins known = requireNonNull(origins);
    KeyReader keys = input(side).keyReader();
    Predicate<Row> hasOtherColumns = kind.hasOtherColumns();
    return row ->
        !carry.hasExpired(known.ageOf(row.origin()))
            && keys.read(row) == KeyReader.Status.PRESENT
            && hasOtherColumns.test(row);
  }

  /**
   * The join as rules, for "repeats: cancel" where a key does repeat. Where none does, the quicker
   * join by keys gives the same rows.
   */
  public JoinStep cancelling() {
    JoinKind rules =
        new JoinKind.MatchJoin(
            MatchPlan.cancelling(new KeyColumns(left.key(), right.key()), spec.place()));
    return new JoinStep(
        number, spec, rules, left, right, compare, carries, mappings, columns, parts, origins);
  }

  /**
   * Whether it must have a MapReduce job to itself, or several, and so cannot be fused with other
   * joins.
   */
  public boolean runsAlone() {
    return kind.rules().isPresent() || spec.cancelsRepeats();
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

  /** Returns a title such as "left join with dept on [deptno]". */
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
        + kind.titleSuffix()
        + (spec.match() == null ? "" : " by " + Phrases.count(spec.match().size(), "rule"));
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

  /** The positions in the result of the left projection, the right projection and the status. */
  public int[] positionsLeftThenRight() {
    return Stream.of(positionsFrom(Side.LEFT), positionsFrom(Side.RIGHT), positionsOfStatus())
        .flatMapToInt(Arrays::stream)
        .toArray();
  }

  /** Whether it writes the output, and that stores typed columns. */
  public boolean isColumnar() {
    return parts != null && parts.format().isColumnar();
  }

  /**
   * The left's columns that the join never reads. They can go from a batch to the output, or to a
   * receipt, without being part of the join's rows. There are none unless a columnar output takes
   * every left value as it is.
   */
  public int[] passThroughColumns() {
    if (!isColumnar()
        || kind.rules().isPresent()
        || compare != null
        || !carries.isEmpty()
        || selectsPlace(Side.LEFT)) {
      return new int[0];
    }
    List<Column> stored = requireNonNull(parts).stored(columns);
    for (int position : positionsFrom(Side.LEFT)) {
      ColumnMapping mapping = mappings.get(position);
      if (mapping.respelt() != null
          || !stored.get(position).type().equals(left.columns().get(mapping.left()).type())) {
        return new int[0];
      }
    }
    BitSet passing = new BitSet();
    passing.set(0, left.width());
    left.key().forEach(part -> passing.clear(part.column()));
    kind.otherColumns(Side.LEFT).forEach(passing::clear);
    return passing.stream().toArray();
  }

  /**
   * For each of the result's columns, the one of the {@link #passThroughColumns} that fills it, or
   * -1.
   */
  public int[] passThroughSources() {
    int[] passing = passThroughColumns();
    return mappings.stream()
        .mapToInt(ColumnMapping::left)
        .map(source -> Arrays.binarySearch(passing, source) >= 0 ? source : -1)
        .toArray();
  }

  /** Returns the values for the columns at {@link #positionsOfStatus}. */
  public Row status(PairStatus status) {
    return Row.of(Collections.nCopies(positionsOfStatus().length, status.toString()));
  }

  /** Returns the compared columns, which are none without {@code compare}. */
  public List<ComparedColumn> compared() {
    return compare == null ? List.of() : compare.columns();
  }

  public boolean skipsSame() {
    return compare != null && compare.skipsSame();
  }

  public CellNormalizer cellNormalizer(Side side) {
    return new CellNormalizer(compared(), side, input(side).columns());
  }

  public PairComparator pairComparator(PairComparator.Listener listener) {
    return new PairComparator(
        compared(), cellNormalizer(Side.LEFT), cellNormalizer(Side.RIGHT), listener);
  }

  /** Returns a side's key columns. A left column that {@code on} lists twice counts only once. */
  public int[] keyColumns(Side side) {
    List<Integer> onLeft = left.key().stream().map(KeyPart::column).toList();
    return IntStream.range(0, onLeft.size())
        .filter(i -> onLeft.indexOf(onLeft.get(i)) == i)
        .map(i -> input(side).key().get(i).column())
        .toArray();
  }

  /** Returns the names of the left side's {@link #keyColumns}. */
  public List<String> keyNames() {
    return Arrays.stream(keyColumns(Side.LEFT))
        .mapToObj(i -> left.columns().get(i).name())
        .toList();
  }

  /**
   * Reduces a right row to what the join must keep: its projection, or the whole row under {@code
   * compare}.
   */
  public UnaryOperator<Row> rightToKeep() {
    return compare == null ? projection(Side.RIGHT) : UnaryOperator.identity();
  }

  /** Whether the rows that {@link #rightToKeep} returns still contain a key column. */
  public boolean rightToKeepHasAKey() {
    return right.key().stream()
        .anyMatch(
            part ->
                compare != null
                    || Arrays.stream(positionsFrom(Side.RIGHT))
                        .anyMatch(at -> mappings.get(at).right() == part.column()));
  }

  /** Projects a row of {@code side} to the result columns that this side fills. */
  public UnaryOperator<Row> projection(Side side) {
    return projectionFrom(side, side);
  }

  /** Whether the result has values from {@code from} that its rows do not have as they are. */
  public boolean makesValues(Side filled, Side from) {
    return selectsPlace(from)
        || Arrays.stream(positionsFrom(filled)).anyMatch(at -> mappings.get(at).respelt() != null);
  }

  /** Makes the left projection for an unmatched right row: nulls, except for the merged keys. */
  public UnaryOperator<Row> standInForLeft() {
    return projectionFrom(Side.LEFT, Side.RIGHT);
  }

  private UnaryOperator<Row> projectionFrom(Side filled, Side from) {
    List<ColumnMapping> own = Arrays.stream(positionsFrom(filled)).mapToObj(mappings::get).toList();
    int[] columns =
        own.stream().mapToInt(mapping -> from.pick(mapping.left(), mapping.right())).toArray();
    MergedKeyFormatter formatter = new MergedKeyFormatter(own, from);
    int width = input(from).width();
    if (!selectsPlace(from)) {
      return formatter.after(new Projection(columns, width));
    }
    PlaceColumns places = new PlaceColumns(requireNonNull(origins));
    UnaryOperator<Row> projection =
        formatter.after(new Projection(columns, width + PlaceColumns.COLUMNS.size()));
    return row -> projection.apply(places.appendTo(row));
  }

  /** Returns the right projection for an unmatched left row, which is all nulls. */
  public Row standInForRight() {
    return Row.of(Collections.nCopies(positionsFrom(Side.RIGHT).length, null));
  }
}
