package tagjoin.plan.column;

import org.jspecify.annotations.Nullable;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;

/**
 * A column of the result so far, with the names that the job may call it by.
 *
 * @param column its name in the default output, and its type
 * @param table with {@code source}, the qualified name; null for a key merged from both sides
 * @param source its name in its own table
 * @param mapping where the join being planned takes it from
 */
public record ScopedColumn(
    Column column, @Nullable String table, String source, Role role, ColumnMapping mapping) {
  /** The column in which a join with {@code compare} says how each pair came out. */
  public static final String STATUS_COLUMN = "_status";

  enum Role {
    SHOWN,
    /** A key that was merged, which only its qualified name finds. */
    MERGED_AWAY,
    /** The {@code _status} of the join with the table, which only {@code select} brings out. */
    STATUS,
    /** A table's {@code _file} or {@code _line}, which only {@code select} brings out. */
    PLACE,
    /**
     * The {@code _rule} or {@code _match} of a join with the table. It is shown, but "TABLE.*"
     * leaves it out.
     */
    LABEL,
    /** A column that only the open rows of earlier nights have. No name finds it. */
    OF_OPEN_ROWS
  }

  static ScopedColumn statusOf(String table) {
    return new ScopedColumn(
        Column.string(STATUS_COLUMN), table, STATUS_COLUMN, Role.STATUS, ColumnMapping.STATUS);
  }

  boolean shown() {
    return role == Role.SHOWN || role == Role.LABEL;
  }

  /** Whether it is one of the columns that tonight's files have. */
  boolean isInTheFiles() {
    return role == Role.SHOWN || role == Role.MERGED_AWAY;
  }

  public String qualifiedName() {
    return table == null ? source : table + "." + source;
  }

  ScopedColumn pickedFrom(ColumnMapping from) {
    return new ScopedColumn(column, table, source, role, from);
  }

  ScopedColumn shownAs(String name) {
    return new ScopedColumn(new Column(name, column.type()), table, source, Role.SHOWN, mapping);
  }

  ScopedColumn hidden() {
    return new ScopedColumn(column, table, source, Role.MERGED_AWAY, mapping);
  }

  /** Throws if a job cannot use the column. */
  public ScopedColumn usableAt(FileLine place) {
    if (column().type().kind() == ColumnType.Kind.NESTED) {
      throw TagjoinException.wrongJob(
          "%s: Column '%s' is nested, as a list or a map is, or of a rare type such as an interval,"
              + " so it cannot be a key or be written. Use 'select' to leave it out.",
          place, qualifiedName());
    }
    return this;
  }
}
