package tagjoin.data.key;

import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;

/**
 * Reads what a row is sorted by: its key, and up to two points, such as its date and its amount.
 */
public interface PointReader {
  /** How many points a row has. Those that it lacks are zero. */
  int points();

  /** Returns whether the row has a key and all its points. They are valid until the next call. */
  boolean read(Row row);

  Row key();

  SortKey first();

  SortKey second();
}
