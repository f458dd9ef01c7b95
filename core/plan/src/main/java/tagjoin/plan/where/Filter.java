package tagjoin.plan.where;

import java.util.ArrayList;
import java.util.List;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.plan.column.OrderableTypes;
import tagjoin.plan.column.Scope;
import tagjoin.spec.Condition;

/** A table's {@code where}, with its columns resolved. {@link RowFilter} evaluates it. */
public record Filter(List<Test> tests, int width) {
  public static final Filter NONE = new Filter(List.of(), 0);

  /** A condition and its column. */
  public record Test(int position, ColumnType type, Condition condition) {}

  /** A listed value that occurs in a column, either exactly or in another letter case. */
  public record Listed(String column, String value, boolean inAnotherCase) {}

  public static Filter of(String table, List<Condition> conditions, List<Column> columns) {
    Scope scope = Scope.of(table, columns);
    List<Test> tests = new ArrayList<>();
    for (Condition condition : conditions) {
      int position = scope.find(condition.column(), condition.place());
      Column column = scope.usableColumn(position, condition.place());
      if (condition.hasARange()) {
        OrderableTypes.check(condition.place(), "where", table, column);
      }
      tests.add(new Test(position, column.type(), condition));
    }
    Filter filter = tests.isEmpty() ? NONE : new Filter(tests, columns.size());
    // Constructing a RowFilter parses the job's values, and refuses those of the wrong type.
    RowFilter unused = new RowFilter(filter);
    return filter;
  }
}
