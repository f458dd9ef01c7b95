package tagjoin.core.plan;

import org.jspecify.annotations.Nullable;
import tagjoin.core.compare.PairStatus;
import tagjoin.core.type.Column;

/**
 * A column of the result so far, with the names that the job may call it by.
 *
 * @param column its name in the default output, and its type
 * @param table with {@code source}, the qualified name; null for a key merged from both sides
 * @param source its name in its own table
 * @param pick where the join being planned takes it from
 */
record Slot(Column column, @Nullable String table, String source, Role role, Pick pick) {
  enum Role {
    SHOWN,
    /** A key that was merged, which only its qualified name finds. */
    MERGED_AWAY,
    /** The {@code _status} of the join with the table, which only {@code select} brings out. */
    STATUS
  }

  static Slot statusOf(String table) {
    return new Slot(
        Column.string(PairStatus.COLUMN), table, PairStatus.COLUMN, Role.STATUS, Pick.STATUS);
  }

  boolean shown() {
    return role == Role.SHOWN;
  }

  String qualifiedName() {
    return table == null ? source : table + "." + source;
  }

  Slot pickedFrom(Pick from) {
    return new Slot(column, table, source, role, from);
  }

  Slot hidden() {
    return new Slot(column, table, source, Role.MERGED_AWAY, pick);
  }
}
