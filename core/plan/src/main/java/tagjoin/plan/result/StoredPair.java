package tagjoin.plan.result;

import tagjoin.data.row.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.row.Swar;
import tagjoin.spec.Side;

/**
 * Two matched rows that are not the same, as the join sets them aside: the right's origin, the
 * left's length, and both rows. Its own origin is the left's.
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
