package tagjoin.validate.job;

import org.jspecify.annotations.Nullable;
import tagjoin.core.job.Side;
import tagjoin.core.key.KeyTable;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.Bytes;
import tagjoin.core.row.Row;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.Prediction;
import tagjoin.validate.proof.Tally;
import tagjoin.validate.proof.TallyBlock;
import tagjoin.validate.reason.NearMiss;
import tagjoin.validate.reason.NearMisses;
import tagjoin.validate.reason.Reason;

/** Adds up both sides' tallies for the keys of one bucket, and draws every conclusion from them. */
final class BucketAudit {
  // A key's numbers: a tally for each side, and how many of its rows the join set aside.
  private static final int LEFT = 0;
  private static final int RIGHT = Tally.NUMBERS;
  private static final int SET_ASIDE = 2 * Tally.NUMBERS;

  private final KeyTable keys = new KeyTable(SET_ASIDE + 1);
  private final NearMisses nearMisses = new NearMisses();
  private final Prediction prediction;
  private final KeyNotes notes;
  private final TallyBlock received = new TallyBlock();
  private final Tally left = new Tally();
  private final Tally right = new Tally();
  private final Row key = new Row();
  private boolean settled;

  BucketAudit(JoinStep step, Findings findings) {
    this.prediction = new Prediction(step, findings.predicted());
    this.notes = new KeyNotes(step, findings);
  }

  void addTallies(Side side, Bytes block) {
    int base = side == Side.LEFT ? LEFT : RIGHT;
    received.read(block, (key, tally) -> tally.addTo(keys, keys.add(key, key.hash()), base));
  }

  /** Concludes, once, after the last tally. */
  void settle() {
    if (settled) {
      return;
    }
    settled = true;
    findNearMisses();
    for (int i = 0; i < keys.size(); i++) {
      int entry = keys.entry(i);
      prediction.add(left.load(keys, entry, LEFT), right.load(keys, entry, RIGHT));
      notes.add(keys.key(entry, key), left, right, nearMisses.of(entry));
    }
  }

  private void findNearMisses() {
    for (int i = 0; i < keys.size(); i++) {
      int entry = keys.entry(i);
      if (!has(entry, LEFT) || !has(entry, RIGHT)) {
        nearMisses.addUnmatched(keys, entry, has(entry, LEFT) ? Side.LEFT : Side.RIGHT);
      }
    }
    for (int i = 0; nearMisses.hasUnmatched() && i < keys.size(); i++) {
      int entry = keys.entry(i);
      nearMisses.offer(keys, entry, has(entry, LEFT), has(entry, RIGHT));
    }
  }

  /**
   * Why a row with this key is unmatched; null if it is not, or the side has no further row with
   * it.
   */
  @Nullable Reason reasonFor(Side side, Row key) {
    int entry = keys.find(key, key.hash());
    if (entry == KeyTable.ABSENT
        || has(entry, side == Side.LEFT ? RIGHT : LEFT)
        || keys.increase(entry, SET_ASIDE, 1)
            > Tally.rowsIn(keys, entry, side == Side.LEFT ? LEFT : RIGHT)) {
      return null;
    }
    NearMiss miss = nearMisses.of(entry);
    return miss == null ? Reason.ABSENT : miss.reason();
  }

  void clear() {
    keys.clear();
    nearMisses.clear();
    settled = false;
  }

  private boolean has(int entry, int side) {
    return Tally.rowsIn(keys, entry, side) > 0;
  }
}
