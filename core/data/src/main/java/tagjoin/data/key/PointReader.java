package tagjoin.data.key;

import tagjoin.data.bytes.ByteHash;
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

  /**
   * The hash that picks the bucket of the row that was just read. A row without a key may go to
   * any.
   */
  default long bucketHash(Row row, boolean hasKey) {
    return hasKey ? key().hash() : ByteHash.of(row.origin(), 0);
  }

  SortKey first();

  SortKey second();
}
