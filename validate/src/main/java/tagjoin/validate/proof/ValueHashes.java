package tagjoin.validate.proof;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tagjoin.data.column.BatchRows;
import tagjoin.data.column.BatchSink;
import tagjoin.data.column.CellHasher;
import tagjoin.data.column.CellHasher.Cell;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowTraits;
import tagjoin.data.type.Column;
import tagjoin.plan.JoinStep;
import tagjoin.plan.column.ColumnMapping;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;

/**
 * Hashes a projection by its values, with a {@link CellHasher}. Each value has the type and the
 * weight of the output column that it goes to.
 *
 * <p>Rows that are read in place are hashed in their batch, a column at a time. They become rows
 * only for their keys.
 */
final class ValueHashes extends SideProjectionHasher {
  private final JoinStep step;
  private final Side filled;
  private final UnaryOperator<Row> respelling;

  private final CellHasher projection;

  /** Null unless the rows may be in place. The bytes of others also cover their spelling. */
  private final @Nullable CellHasher whole;

  private final boolean projectsWholeRow;
  private @Nullable ColumnBatch batch;
  private long[] projectionSums = new long[0];
  private long[] wholeSums = new long[0];

  /** Hashes what rows of the side {@code from} put in the columns of the side {@code filled}. */
  ValueHashes(JoinStep step, Side filled, Side from, RowTraits traits) {
    this.step = step;
    this.filled = filled;
    int[] positions = step.positionsFrom(filled);
    boolean respells = step.makesValues(filled, from);
    List<Cell> cells =
        respells ? cellsOfResult(step, positions) : cellsOfInput(step, positions, from);
    this.respelling =
        !respells
            ? UnaryOperator.identity()
            : from == filled ? step.projection(from) : step.standInForLeft();
    this.projection = new CellHasher(cells, respells ? positions.length : step.input(from).width());
    List<Cell> all = from == Side.LEFT && traits.inPlace() ? cellsOfWholeRow(step) : null;
    this.whole = all == null ? null : new CellHasher(all, step.left().width());
    this.projectsWholeRow =
        all != null && !respells && new HashSet<>(all).equals(new HashSet<>(cells));
  }

  static long ofResult(JoinStep step, Side side, int[] positions, Row row) {
    return Checksum.ofCells(
        side, new CellHasher(cellsOfResult(step, positions), positions.length).sumOf(row));
  }

  /** The cells of a row that has just the result's columns at {@code positions}. */
  private static List<Cell> cellsOfResult(JoinStep step, int[] positions) {
    List<Column> stored = requireNonNull(step.parts()).stored(step.columns());
    return IntStream.range(0, positions.length)
        .mapToObj(i -> new Cell(i, positions[i], stored.get(positions[i]).type()))
        .toList();
  }

  /** The same cells, where an input row has them. */
  private static List<Cell> cellsOfInput(JoinStep step, int[] positions, Side from) {
    List<Cell> cells = new ArrayList<>();
    for (Cell cell : cellsOfResult(step, positions)) {
      ColumnMapping mapping = step.mappings().get(cell.column());
      int field = from.pick(mapping.left(), mapping.right());
      if (field != ColumnMapping.NONE) {
        cells.add(new Cell(field, cell.column(), cell.type()));
      }
    }
    return cells;
  }

  /** Every cell of a left row. One that the output has gets its weight there. */
  private static List<Cell> cellsOfWholeRow(JoinStep step) {
    int[] weighedAs = IntStream.range(0, step.left().width()).map(field -> -1 - field).toArray();
    for (int position : step.positionsFrom(Side.LEFT)) {
      weighedAs[step.mappings().get(position).left()] = position;
    }
    return IntStream.range(0, weighedAs.length)
        .mapToObj(
            field -> new Cell(field, weighedAs[field], step.left().columns().get(field).type()))
        .toList();
  }

  @Override
  public BatchSink batchesTo(BlockSink sink) {
    BatchRows narrow = new BatchRows(sink, step.passThroughColumns());
    return next -> {
      projectionSums = projection.sumsOf(next);
      wholeSums = projectsWholeRow ? projectionSums : requireNonNull(whole).sumsOf(next);
      batch = next;
      narrow.accept(next);
      batch = null;
    };
  }

  @Override
  public long ofProjection(Row row) {
    return Checksum.ofCells(
        filled,
        batch == null
            ? projection.sumOf(respelling.apply(row))
            : projectionSums[batch.indexOf(row)]);
  }

  @Override
  boolean projectedWholeRow() {
    return projectsWholeRow;
  }

  @Override
  long ofWholeRow(Row row) {
    return whole == null
        ? Checksum.of(filled, row)
        : Checksum.ofCells(
            filled, batch == null ? whole.sumOf(row) : wholeSums[batch.indexOf(row)]);
  }
}
