package tagjoin.validate.proof.equi;

import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Row;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.proof.KeyAggregate;

/**
 * A hash table with both sides' aggregates for each key of a bucket, and with each key's flags and
 * reason.
 */
final class KeyAggregateTable {
  // A key's numbers: an aggregate for each side, then flags above its near miss's reason.
  private static final int LEFT = 0;
  private static final int RIGHT = KeyAggregate.NUMBERS;
  private static final int VERDICT = 2 * KeyAggregate.NUMBERS;
  private static final int REASON = 0xFF;
  private static final int IN_OVERSIZED_GROUP = 1 << 8;
  private static final int FILTERED_ON_LEFT = 1 << 9;
  private static final int FILTERED_ON_RIGHT = 1 << 10;
  private static final Reason[] REASONS = Reason.values();

  /** What a key takes here, besides its bytes. */
  static final int BYTES_PER_KEY = (VERDICT + 2) * Long.BYTES + KeyTable.OVERHEAD_BYTES;

  private final KeyTable keys = new KeyTable(VERDICT + 1);

  KeyTable keys() {
    return keys;
  }

  void add(Side side, Row key, KeyAggregate aggregate) {
    aggregate.addTo(keys, keys.add(key, key.hash()), base(side));
  }

  KeyAggregate load(Side side, int entry, KeyAggregate into) {
    return into.load(keys, entry, base(side));
  }

  boolean has(Side side, int entry) {
    return KeyAggregate.rowsIn(keys, entry, base(side)) > 0;
  }

  /** Records that {@code where} took out rows with this key. */
  void addFiltered(Side side, Row key) {
    flag(keys.add(key, key.hash()), side.pick(FILTERED_ON_LEFT, FILTERED_ON_RIGHT));
  }

  boolean hasFiltered(Side side, int entry) {
    return (keys.get(entry, VERDICT) & (side == Side.LEFT ? FILTERED_ON_LEFT : FILTERED_ON_RIGHT))
        != 0;
  }

  /** Whether each side has rows with the key, or had before {@code where}. */
  boolean isKnownToBoth(int entry) {
    return (has(Side.LEFT, entry) || hasFiltered(Side.LEFT, entry))
        && (has(Side.RIGHT, entry) || hasFiltered(Side.RIGHT, entry));
  }

  /** Why the key has no partner, if it has none. */
  Reason reason(int entry) {
    long near = keys.get(entry, VERDICT) & REASON;
    return isKnownToBoth(entry)
        ? Reason.PARTNER_FILTERED
        : near > 0 ? REASONS[(int) near - 1] : Reason.ABSENT;
  }

  @SuppressWarnings("EnumOrdinal") // It never leaves this table.
  void setReason(int entry, Reason reason) {
    flag(entry, reason.ordinal() + 1);
  }

  boolean isInOversizedGroup(int entry) {
    return (keys.get(entry, VERDICT) & IN_OVERSIZED_GROUP) != 0;
  }

  void markInOversizedGroup(int entry) {
    flag(entry, IN_OVERSIZED_GROUP);
  }

  private void flag(int entry, int bits) {
    keys.set(entry, VERDICT, keys.get(entry, VERDICT) | bits);
  }

  private static int base(Side side) {
    return side == Side.LEFT ? LEFT : RIGHT;
  }
}
