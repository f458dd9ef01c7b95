package tagjoin.plan.result;

import tagjoin.data.bytes.Bytes;
import tagjoin.data.bytes.Swar;
import tagjoin.data.row.Row;

/**
 * Encodes a row that {@code unique} dropped: a flag for duplicates, the origin of the row that was
 * kept, and the row itself.
 */
public final class DroppedRow {
  private static final int ROW = 1 + Long.BYTES;

  private DroppedRow() {}

  public static Row of(Row row, boolean duplicate, long keptAt, Bytes into, Row view) {
    into.clear();
    into.add(duplicate ? 1 : 0);
    into.addLong(keptAt);
    row.copyTo(into);
    return view.view(into, row.origin());
  }

  /** Whether it is identical to the row that was kept. If not, it is superseded. */
  public static boolean isDuplicate(Row stored) {
    return stored.bytes()[stored.start()] == 1;
  }

  public static long keptAt(Row stored) {
    return Swar.word(stored.bytes(), stored.start() + 1);
  }

  public static Row row(Row stored, Row view) {
    return view.view(stored.bytes(), stored.start() + ROW, stored.end(), stored.origin());
  }
}
