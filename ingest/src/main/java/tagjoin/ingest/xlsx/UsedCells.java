package tagjoin.ingest.xlsx;

import java.util.Collections;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tagjoin.data.text.Notation;
import tagjoin.data.type.ColumnType;
import tagjoin.ingest.scan.RecordRouter;

/**
 * The cells of a sheet that the job reads.
 *
 * @param firstRow the one after the header
 * @param types by the sheet's column
 */
record UsedCells(long firstRow, NavigableMap<Integer, ColumnType> types) {
  /** Used while sniffing, when the job's columns are not yet known. */
  static final UsedCells NONE = new UsedCells(0, Collections.emptyNavigableMap());

  /** {@code firstColumn} is the sheet's column that has the file's first. */
  static UsedCells of(RecordRouter router, long firstRow, int firstColumn) {
    NavigableMap<Integer, ColumnType> types = new TreeMap<>();
    router.columnsByPosition().forEach((at, column) -> types.put(firstColumn + at, column.type()));
    return new UsedCells(firstRow, types);
  }

  Set<Integer> columnsBetween(int left, int right) {
    return left > right ? Set.of() : types.subMap(left, true, right, true).keySet();
  }

  /**
   * The notation that a number or a date is wanted in, or null for the plain one. A column that is
   * declared with a decimal comma must not take a stored 1.234 for a thousand and more.
   */
  @Nullable Notation notationAt(int row, int column) {
    ColumnType type = row < firstRow ? null : types.get(column);
    return type == null ? null : type.notation();
  }
}
