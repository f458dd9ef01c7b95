package tagjoin.plan.where;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import tagjoin.data.row.Row;

/** Applies a {@link Filter} to rows, and notes which of its listed values they have. */
public final class RowFilter {
  private final ColumnFilter[] tests;

  public RowFilter(Filter filter) {
    tests =
        filter.tests().stream()
            .map(test -> new ColumnFilter(test, filter.width()))
            .toArray(ColumnFilter[]::new);
  }

  public boolean passes(Row row) {
    boolean passes = true;
    for (ColumnFilter test : tests) {
      // Each test must see each row, to know which values occur.
      passes &= test.passes(row);
    }
    return passes;
  }

  public Set<Filter.Listed> seen() {
    return Arrays.stream(tests).flatMap(ColumnFilter::seen).collect(Collectors.toSet());
  }
}
