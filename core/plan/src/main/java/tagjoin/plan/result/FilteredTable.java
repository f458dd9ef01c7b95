package tagjoin.plan.result;

import java.util.Set;
import java.util.stream.Stream;
import tagjoin.plan.where.Filter;
import tagjoin.storage.StoredFile;

/**
 * A table's rows after {@code unique} and {@code where}, with the rows that those removed.
 *
 * @param filtered kept only so that validation can tell which rows have lost their partners
 * @param dropped {@link DroppedRow}s, the {@code duplicate} ones and the superseded
 * @param seen those of the values in {@code where} that some row has
 */
public record FilteredTable(
    StoredRows rows,
    StoredRows filtered,
    StoredRows dropped,
    long duplicate,
    Set<Filter.Listed> seen) {
  public static FilteredTable whole(StoredRows rows) {
    return new FilteredTable(rows, StoredRows.NONE, StoredRows.NONE, 0, Set.of());
  }

  public FilteredTable with(StoredRows dropped, long duplicate) {
    return new FilteredTable(rows, filtered, dropped, duplicate, seen);
  }

  /** Adds rows that pass. */
  public FilteredTable plus(StoredRows more) {
    return new FilteredTable(rows.plus(more), filtered, dropped, duplicate, seen);
  }

  public long superseded() {
    return dropped.count() - duplicate;
  }

  /** Returns the number of rows before {@code unique} and {@code where}. */
  public long all() {
    return rows.count() + filtered.count() + dropped.count();
  }

  Stream<StoredFile> files() {
    return Stream.of(rows, filtered, dropped).flatMap(some -> some.files().stream());
  }
}
