package tagjoin.core.plan;

import org.jspecify.annotations.Nullable;
import tagjoin.core.type.Column;

/**
 * A column of the result so far, with the names that the job may call it by.
 *
 * @param column its name in the default output, and its type
 * @param table with {@code source}, the qualified name; null for a key merged from both sides
 * @param source its name in its own table
 * @param shown false for a key that was merged away, which only its qualified name finds
 * @param pick where the join being planned takes it from
 */
record Slot(Column column, @Nullable String table, String source, boolean shown, Pick pick) {
  String qualifiedName() {
    return table == null ? source : table + "." + source;
  }

  Slot pickedFrom(Pick from) {
    return new Slot(column, table, source, shown, from);
  }

  Slot hidden() {
    return new Slot(column, table, source, false, pick);
  }
}
