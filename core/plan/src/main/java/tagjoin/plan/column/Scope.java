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
import tagjoin.spec.OutputSpec;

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
  private final Names places;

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
    this.byQualifiedName =
        new Names(scoped -> scoped.isInTheFiles() || scoped.shown(), ScopedColumn::qualifiedName);
    this.byOutputName = new Names(ScopedColumn::shown, scoped -> scoped.column().name());
    this.statuses = new Names(isStatus, ScopedColumn::source);
    this.qualifiedStatuses = new Names(isStatus, ScopedColumn::qualifiedName);
    this.places =
        new Names(scoped -> scoped.role() == ScopedColumn.Role.PLACE, ScopedColumn::qualifiedName);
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

  /** Appends the columns that only the table's open rows have. */
  public Scope plusColumnsOfOpenRows(String table, List<Column> columns) {
    return plus(table, columns, ScopedColumn.Role.OF_OPEN_ROWS);
  }

  /** Appends the table's {@link PlaceColumns}, if {@code select} names one of them. */
  public Scope plusPlaces(String table, OutputSpec output) {
    NameIndex selected =
        new NameIndex(output.select().stream().map(OutputSpec.Selection::column).toList());
    boolean named =
        PlaceColumns.COLUMNS.stream()
            .anyMatch(place -> !selected.find(table + "." + place.name()).isEmpty());
    return named ? plus(table, PlaceColumns.COLUMNS, ScopedColumn.Role.PLACE) : this;
  }

  /**
   * Appends the columns that a join makes for each of the table's rows. One whose name is taken
   * gets another.
   */
  public Scope plusLabels(String table, List<Column> labels) {
    UniqueNames names = new UniqueNames();
    shown.forEach(scoped -> names.take(scoped.column().name()));
    return plus(
        table,
        labels.stream()
            .map(
                label ->
                    names.isTaken(label.name())
                        ? new Column(names.rename(table, label.name()), label.type())
                        : label)
            .toList(),
        ScopedColumn.Role.LABEL);
  }

  private Scope plus(String table, List<Column> columns, ScopedColumn.Role role) {
    List<ScopedColumn> all = new ArrayList<>(scopedColumns);
    for (Column column : columns) {
      all.add(
          new ScopedColumn(
              column, table, column.name(), role, ColumnMapping.fromRight(all.size())));
    }
    return new Scope(all);
  }

  /** The positions of the columns that a table's stored rows have, in their order there. */
  public List<Integer> positionsOf(String table) {
    return IntStream.range(0, scopedColumns.size())
        .filter(
            i ->
                table.equals(scopedColumns.get(i).table())
                    && scopedColumns.get(i).role() != ScopedColumn.Role.PLACE)
        .boxed()
        .toList();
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
   * does "TABLE._status" unless the table has such a column. The same holds for "TABLE._file" and
   * "TABLE._line".
   */
  List<Integer> candidatesToSelect(String name) {
    List<Integer> found = statuses.find(name);
    found = found.isEmpty() ? candidates(name) : found;
    found = found.isEmpty() ? qualifiedStatuses.find(name) : found;
    return found.isEmpty() ? places.find(name) : found;
  }

  private RuntimeException unknown(String name, FileLine place) {
    if (name.equals(ScopedColumn.STATUS_COLUMN)) {
      return TagjoinException.wrongJob(
          "%s: '%s' can be used only in 'select', and only if a join has 'compare'. %s, or remove"
              + " that column.",
          place, name, SettingChange.ofJoin("compare", "all").inPlaceOf("Add 'compare'"));
    }
    if (PlaceColumns.COLUMNS.stream().anyMatch(own -> own.name().equals(name))) {
      return TagjoinException.wrongJob(
          "%s: '%s' can be used only in 'select', after its table's name, as in %s.%s.",
          place, name, tables.get(0), name);
    }
    List<String> known =
        shown().stream()
            .map(name.contains(".") ? ScopedColumn::qualifiedName : ScopedColumn::source)
            .toList();
    return new UnknownColumn(place, null, name, tables, known);
  }
}
