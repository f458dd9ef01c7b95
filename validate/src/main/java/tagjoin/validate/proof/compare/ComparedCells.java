package tagjoin.validate.proof.compare;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import tagjoin.data.row.FieldBoundaries;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.CellNormalizer;
import tagjoin.plan.compare.ComparedColumn;
import tagjoin.spec.Side;
import tagjoin.validate.findings.ColumnFindings;
import tagjoin.validate.findings.CompareFindings;
import tagjoin.validate.findings.ExactSum;

/**
 * Normalizes one side's compared cells, and adds the numbers among them to their columns' totals.
 */
public final class ComparedCells {
  private final CellNormalizer cells;

  private final ColumnFindings[] columns;
  private final ExactSum[] sums;
  private final boolean countsOthers;
  private final FieldBoundaries starts;
  private final int[] slots;
  private final Row cell = new Row();

  public ComparedCells(
      JoinStep step, Side side, ColumnFindings.Cells which, CompareFindings findings) {
    List<ComparedColumn> compared = step.compared();
    this.cells = step.cellNormalizer(side);
    int[] numbers =
        IntStream.range(0, compared.size()).filter(i -> compared.get(i).isNumber()).toArray();
    this.columns = Arrays.stream(numbers).mapToObj(findings::column).toArray(ColumnFindings[]::new);
    this.sums =
        Arrays.stream(columns).map(column -> column.sum(side, which)).toArray(ExactSum[]::new);
    this.countsOthers = which == ColumnFindings.Cells.ALL;
    this.starts = new FieldBoundaries(Arrays.stream(numbers), compared.size());
    this.slots = Arrays.stream(numbers).map(starts::indexOf).toArray();
  }

  /** Returns the row's normalized cells, which are valid until the next call. */
  public Row add(Row row) {
    Row normalized = cells.normalize(cells.cellsOf(row));
    if (sums.length > 0) {
      addNumbers(normalized);
    }
    return normalized;
  }

  private void addNumbers(Row normalized) {
    int[] positions = starts.find(normalized);
    for (int i = 0; i < sums.length; i++) {
      if (!sums[i].add(normalized.field(positions[slots[i]], cell))
          && countsOthers
          && !CellNormalizer.isNull(cell)) {
        columns[i].addNotANumber();
      }
    }
  }
}
