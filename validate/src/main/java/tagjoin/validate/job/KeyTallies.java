package tagjoin.validate.job;

import tagjoin.core.job.Side;
import tagjoin.core.key.KeyTable;
import tagjoin.core.row.Row;
import tagjoin.validate.proof.Tally;
import tagjoin.validate.reason.Reason;

/** Both sides' tallies for some keys, and what has been concluded about each. */
final class KeyTallies {
  // A key's numbers: a tally for each side, then its near miss's reason or that it is in a crowd.
  private static final int LEFT = 0;
  private static final int RIGHT = Tally.NUMBERS;
  private static final int VERDICT = 2 * Tally.NUMBERS;
  private static final int IN_A_CROWD = -1;
  private static final Reason[] REASONS = Reason.values();

  /** What a key takes here, besides its bytes. */
  static final int BYTES_PER_KEY = (VERDICT + 2) * Long.BYTES + KeyTable.OVERHEAD_BYTES;

  private final KeyTable keys = new KeyTable(VERDICT + 1);

  KeyTable keys() {
    return keys;
  }

  void add(Side side, Row key, Tally tally) {
    tally.addTo(keys, keys.add(key, key.hash()), base(side));
  }

  Tally load(Side side, int entry, Tally into) {
    return into.load(keys, entry, base(side));
  }

  boolean has(Side side, int entry) {
    return Tally.rowsIn(keys, entry, base(side)) > 0;
  }

  /** Why the key has no partner, if it has none. */
  Reason reason(int entry) {
    long verdict = keys.get(entry, VERDICT);
    return verdict > 0 ? REASONS[(int) verdict - 1] : Reason.ABSENT;
  }

  @SuppressWarnings("EnumOrdinal") // It never leaves this table.
  void setReason(int entry, Reason reason) {
    keys.set(entry, VERDICT, reason.ordinal() + 1L);
  }

  boolean isInACrowd(int entry) {
    return keys.get(entry, VERDICT) == IN_A_CROWD;
  }

  void markInACrowd(int entry) {
    keys.set(entry, VERDICT, IN_A_CROWD);
  }

  private static int base(Side side) {
    return side == Side.LEFT ? LEFT : RIGHT;
  }
}
