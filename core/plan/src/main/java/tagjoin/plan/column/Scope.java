package tagjoin.plan.column;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.data.type.NameIndex;

/**
 * The columns that a name in the job file can refer to: those of one table, or those of the joins
 * so far. A name is looked up as a column's name in its own table, then as TABLE.COLUMN, and then
 * as its name in the output.
 */
public final class Scope {
  private final List<ScopedColumn> scopedColumns;
  private final List<ScopedColumn> shown;
  private final List<String> tables;

  // Each index is built once, since a job may look up ten thousand names.
  private final List<Names> bySource = new ArrayList<>();
  private final Names byQualifiedName;
  private final Names byOutputName;
  private final Names statuses;
  private final Names qualifiedStatuses;

  /** An index of some of the columns by one of their names, built at its first use. */
  private final class Names {
    private final Function<ScopedColumn, String> nameOf;
    private final List<Integer> positions;
    private @Nullable NameIndex index;

    Names(Predicate<ScopedColumn> among, Function<ScopedColumn, String> nameOf) {
      this.nameOf = nameOf;
      this.positions =
          IntStream.range(0, scopedColumns.size())
              .filter(i -> among.test(scopedColumns.get(i)))
              .boxed()
              .toList();
    }

    List<Integer> find(String name) {
      if (index == null) {
        index = new NameIndex(positions.stream().map(scopedColumns::get).map(nameOf).toList());
      }
      return index.find(name).stream().map(positions::get).toList();
    }
  }

  Scope(List<ScopedColumn> scopedColumns) {
    this.scopedColumns = List.copyOf(scopedColumns);
    this.shown = scopedColumns.stream().filter(ScopedColumn::shown).toList();
    this.tables =
        scopedColumns.stream()
            .map(ScopedColumn::table)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    for (String table : tables) {
      bySource.add(
          new Names(
              scoped -> scoped.shown() && table.equals(scoped.table()), ScopedColumn::source));
    }
    bySource.add(
        new Names(scoped -> scoped.shown() && scoped.table() == null, ScopedColumn::source));
    Predicate<ScopedColumn> isStatus = scoped -> scoped.role() == ScopedColumn.Role.STATUS;
    this.byQualifiedName = new Names(isStatus.negate(), ScopedColumn::qualifiedName);
    this.byOutputName = new Names(ScopedColumn::shown, scoped -> scoped.column().name());
    this.statuses = new Names(isStatus, ScopedColumn::source);
    this.qualifiedStatuses = new Names(isStatus, ScopedColumn::qualifiedName);
  }

  public List<ScopedColumn> scopedColumns() {
    return scopedColumns;
  }

  public static Scope of(String table, List<Column> columns) {
    List<ScopedColumn> scoped = new ArrayList<>();
    for (Column column : columns) {
      ColumnMapping mapping = ColumnMapping.fromRight(scoped.size());
      scoped.add(new ScopedColumn(column, table, column.name(), ScopedColumn.Role.SHOWN, mapping));
    }
    return new Scope(scoped);
  }

  public List<Column> columns() {
    return scopedColumns.stream().map(ScopedColumn::column).toList();
  }

  public Column column(int position) {
    return scopedColumns.get(position).column();
  }

  /** Returns a column that the job uses at {@code place}, or throws if it cannot be used. */
  public Column usableColumn(int position, FileLine place) {
    return scopedColumns.get(position).usableAt(place).column();
  }

  public List<ScopedColumn> shown() {
    return shown;
  }

  public List<String> tables() {
    return tables;
  }

  /** The position of the one column that {@code name} means. */
  public int find(String name, FileLine place) {
    return theOne(candidates(name), name, place);
  }

  int theOne(List<Integer> found, String name, FileLine place) {
    if (found.size() > 1) {
      List<String> names = found.stream().map(i -> scopedColumns.get(i).qualifiedName()).toList();
      throw TagjoinException.wrongJob(
          "%s: Column '%s' is ambiguous. Write one of %s.",
          place, name, Message.ofKeys(Phrases.some(names)));
    }
    if (found.isEmpty()) {
      throw unknown(name, place);
    }
    return found.get(0);
  }

  public List<Integer> candidates(String name) {
    List<Integer> found = bySource.stream().flatMap(names -> names.find(name).stream()).toList();
    found = found.isEmpty() ? byQualifiedName.find(name) : found;
    return found.isEmpty() ? byOutputName.find(name) : found;
  }

  /**
   * Like {@link #candidates}, for {@code select}. There "_status" means a join's status, and so
   * does "TABLE._status" unless the table has such a column.
   */
  List<Integer> candidatesToSelect(String name) {
    List<Integer> found = statuses.find(name);
    found = found.isEmpty() ? candidates(name) : found;
    return found.isEmpty() ? qualifiedStatuses.find(name) : found;
  }

  private RuntimeException unknown(String name, FileLine place) {
    if (name.equals(ScopedColumn.STATUS_COLUMN)) {
      return TagjoinException.wrongJob(
          "%s: '%s' can be used only in 'select', and only if a join has 'compare'. %s, or remove"
              + " that column.",
          place, name, SettingChange.ofJoin("compare", "all").inPlaceOf("Add 'compare'"));
    }
    List<String> known =
        shown().stream()
            .map(name.contains(".") ? ScopedColumn::qualifiedName : ScopedColumn::source)
            .toList();
    return new UnknownColumn(place, null, name, tables, known);
  }
}
