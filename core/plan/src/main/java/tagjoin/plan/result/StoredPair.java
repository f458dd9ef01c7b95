package tagjoin.plan.result;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.row.Row;
import tagjoin.spec.Side;

/**
 * Encodes two matched rows that {@code compare} found not to be the same: the right row's origin,
 * the left row's length, and both rows. The stored row has the left row's origin.
 */
public final class StoredPair {
  private static final int ROWS = Long.BYTES + Integer.BYTES;

  private StoredPair() {}

  public static Row of(Row left, Row right, Bytes into, Row view) {
    into.clear();
    into.addLong(right.origin());
    into.addInt(left.length());
    left.copyTo(into);
    right.copyTo(into);
    return view.view(into, left.origin());
  }

  public static Row row(Row stored, Side side, Row view) {
    int start = stored.start() + ROWS;
    int seam = start + Swar.intAt(stored.bytes(), stored.start() + Long.BYTES);
    return side == Side.LEFT
        ? view.view(stored.bytes(), start, seam, stored.origin())
        : view.view(stored.bytes(), seam, stored.end(), Swar.word(stored.bytes(), stored.start()));
  }
}
