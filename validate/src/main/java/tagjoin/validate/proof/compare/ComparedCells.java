package tagjoin.validate.proof.compare;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import tagjoin.data.row.Fields;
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
  private final ColumnFindings.Cells which;
  private final int[] numbers;

  public ComparedCells(
      JoinStep step, Side side, ColumnFindings.Cells which, CompareFindings findings) {
    List<ComparedColumn> compared = step.compared();
    this.cells = step.cellNormalizer(side);
    this.numbers =
        IntStream.range(0, compared.size()).filter(i -> compared.get(i).isNumber()).toArray();
    this.columns = Arrays.stream(numbers).mapToObj(findings::column).toArray(ColumnFindings[]::new);
    this.sums =
        Arrays.stream(columns).map(column -> column.sum(side, which)).toArray(ExactSum[]::new);
    this.which = which;
  }

  /** Returns the row's normalized cells, which are valid until the next call. */
  public Row add(Row row) {
    Row normalized = cells.normalize(cells.cellsOf(row));
    if (sums.length > 0) {
      addNumbers(normalized);
    }
    return normalized;
  }

  /** Returns the row's cells as they are stored. Each compared number must have a type. */
  Row addAsStored(Row row) {
    Row stored = cells.cellsOf(row);
    if (sums.length > 0) {
      cells.readNumbers(stored);
      addNumbers(stored);
    }
    return stored;
  }

  private void addNumbers(Row values) {
    for (int i = 0; i < sums.length; i++) {
      if (!sums[i].add(cells.number(numbers[i])) && !isNull(values, numbers[i])) {
        columns[i].addNotANumber(which);
      }
    }
  }

  private static boolean isNull(Row row, int column) {
    return row.bytes()[Fields.skip(row.bytes(), row.start(), column)] == Fields.END;
  }
}
