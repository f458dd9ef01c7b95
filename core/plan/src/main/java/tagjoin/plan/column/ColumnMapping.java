package tagjoin.plan.column;

import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Projection;

/**
 * Where a column of a join's result comes from: a position in the left row or in the right row. A
 * merged key has both, and takes the right's only when there is no left row. In a full join of (id,
 * name) with (city, id), id is (0, 1), name is (1, NONE) and city is (NONE, 0).
 *
 * @param respelt the merged key whose values are reformatted; null if values are copied as they are
 */
public record ColumnMapping(int left, int right, @Nullable MergedKey respelt) {
  public static final int NONE = Projection.NULL;

  /** The join's own {@code _status}. */
  static final ColumnMapping STATUS = new ColumnMapping(NONE, NONE, null);

  static ColumnMapping fromLeft(int position) {
    return new ColumnMapping(position, NONE, null);
  }

  static ColumnMapping fromRight(int position) {
    return new ColumnMapping(NONE, position, null);
  }

  public boolean isLeft() {
    return left != NONE;
  }

  public boolean isStatus() {
    return left == NONE && right == NONE;
  }
}
