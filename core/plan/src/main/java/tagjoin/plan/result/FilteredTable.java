package tagjoin.plan.result;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tagjoin.formats.parquet.ParquetRange;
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

  /** Adds the rows that ingest left in their input files. */
  public FilteredTable plus(List<ParquetRange> inPlace) {
    long count = rows.count() + inPlace.stream().mapToLong(ParquetRange::count).sum();
    return new FilteredTable(
        new StoredRows(count, rows.files(), inPlace), filtered, dropped, duplicate, seen);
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
