package tagjoin.core.result;

import tagjoin.core.job.Side;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Row;
import tagjoin.core.row.Swar;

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
