package tagjoin.plan.column;

import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Projection;

/**
 * Where a column of a join's result comes from: a position in the left row or in the right row. A
 * merged key has both, and takes the right's only when there is no left row. In a full join of (id,
 * name) with (city, id), id is (0, 1), name is (1, NONE) and city is (NONE, 0).
 *
 * @param respelt null if values are copied as they are
 */
public record Pick(int left, int right, @Nullable MergedKey respelt) {
  public static final int NONE = Projection.NULL;

  /** The join's own {@code _status}. */
  static final Pick STATUS = new Pick(NONE, NONE, null);

  static Pick fromLeft(int position) {
    return new Pick(position, NONE, null);
  }

  static Pick fromRight(int position) {
    return new Pick(NONE, position, null);
  }

  public boolean isLeft() {
    return left != NONE;
  }

  public boolean isStatus() {
    return left == NONE && right == NONE;
  }
}
