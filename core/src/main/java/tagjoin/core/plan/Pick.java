package tagjoin.core.plan;

import tagjoin.core.row.Projection;

/**
 * Where a column of a join's result comes from: a position in the left row or in the right row. A
 * merged key has both, and takes the right's only when there is no left row.
 */
public record Pick(int left, int right) {
  public static final int NONE = Projection.NULL;

  public boolean isLeft() {
    return left != NONE;
  }
}
