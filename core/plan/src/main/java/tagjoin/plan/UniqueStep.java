package tagjoin.plan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.text.Notation;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.plan.column.KeyColumns;
import tagjoin.plan.column.OrderableTypes;
import tagjoin.plan.column.Scope;
import tagjoin.plan.unique.FileOrder;
import tagjoin.plan.where.Filter;
import tagjoin.plan.where.RowFilter;
import tagjoin.spec.TableSpec;
import tagjoin.spec.Unique;

/**
 * A table's {@code unique}, and then its {@code where}, with every name resolved.
 *
 * @param number counted from 1
 * @param inTheFiles how many of the columns tonight's files have. The rest are of open rows, and
 *     are not compared
 * @param by the key; empty if only identical rows count as duplicates
 * @param latest the position of that column, if there is one
 * @param files the table's files, from the earliest to the latest
 * @param filterOfResent the tests of {@code filter} that use no parameter
 */
public record UniqueStep(
    int number,
    String table,
    Unique spec,
    List<Column> columns,
    int inTheFiles,
    List<KeyPart> by,
    @Nullable Integer latest,
    FileOrder files,
    Filter filter,
    Filter filterOfResent)
    implements Step {

  static UniqueStep of(
      int number,
      TableSpec ofTable,
      Unique spec,
      List<Column> columns,
      int inTheFiles,
      Filter filter,
      List<List<String>> files) {
    String table = ofTable.name();
    Scope scope = Scope.of(table, columns);
    for (Column column : columns) {
      if (column.type().kind() == ColumnType.Kind.NESTED) {
        throw TagjoinException.wrongJob(
            "%s: 'unique' compares whole rows, and column '%s' is nested, so it cannot be read."
                + " Export the table without it.",
            spec.place(), column.name());
      }
    }
    List<KeyPart> by = new ArrayList<>();
    for (Unique.By column : spec.by()) {
      int position = scope.find(column.name(), spec.place());
      ColumnType type = columns.get(position).type();
      by.add(
          KeyColumns.part(position, column.how(), Notation.PLAIN, type, type).withNullsEqual(true));
    }
    String name = spec.latest();
    Integer latest = name == null || spec.takesLastFile() ? null : scope.find(name, spec.place());
    if (latest != null) {
      OrderableTypes.check(spec.place(), "latest", table, columns.get(latest));
    }
    return new UniqueStep(
        number,
        table,
        spec,
        columns,
        inTheFiles,
        by,
        latest,
        FileOrder.of(files),
        filter,
        Filter.of(table, ofTable.whereWithoutParams(), columns));
  }

  /**
   * Returns {@code where} as it applies to a kept row that has waited. An open row passed on its
   * own night, and is not tested again. A row that takes its place is not held to tonight's
   * parameters, since it belongs to that earlier night.
   */
  public Predicate<Row> filterOfWaiting(Origins origins) {
    RowFilter resent = new RowFilter(filterOfResent);
    return row -> origins.isBrought(row.origin()) || resent.passes(row);
  }

  /** Under {@code latest: _file}, the file whose rows beat all others, if the names tell it. */
  public Optional<String> latestFile() {
    return spec.takesLastFile() ? files.last() : Optional.empty();
  }

  @Override
  public <R> R match(IOFunction<UniqueStep, R> unique, IOFunction<JoinStep, R> join)
      throws IOException {
    return unique.apply(this);
  }

  static String nameFor(String table) {
    return "unique:" + table;
  }

  @Override
  public String name() {
    return nameFor(table);
  }

  /** The name of the rows that it reads. */
  public String source() {
    return table;
  }

  /** Returns a title such as "unique rows of orders by [id], the latest by updated_at". */
  @Override
  public String title() {
    return "unique rows of "
        + table
        + (by.isEmpty() ? "" : " by " + spec.by())
        + (spec.latest() == null ? "" : ", the latest by " + spec.latest());
  }
}
