package tagjoin.validate.proof.asof;

import java.util.EnumMap;
import java.util.Map;
import tagjoin.data.row.Row;
import tagjoin.plan.FanOutLimit;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.findings.TopKeys;
import tagjoin.validate.proof.KeyAggregate;

/** What became of one side's rows along one key's axis. It is reused for each key. */
final class KeySweepState {
  private static final long NOWHERE = Long.MAX_VALUE;

  private final Map<Reason, Long> reasons = new EnumMap<>(Reason.class);
  private long matched;
  private long unmatched;
  private long first = NOWHERE;
  private long firstUnmatched = NOWHERE;
  private boolean filtered;
  private long furtherPairs;
  private long crowdedLeftRows;
  private long crowdedPairs;
  private long repeat = NOWHERE;
  private long repeatAgain;

  void addMatched(KeyAggregate rows) {
    matched += rows.rows();
    first = Math.min(first, rows.first());
  }

  void addUnmatched(KeyAggregate rows, Reason reason) {
    unmatched += rows.rows();
    reasons.merge(reason, rows.rows(), Long::sum);
    first = Math.min(first, rows.first());
    firstUnmatched = Math.min(firstUnmatched, rows.first());
  }

  void addFiltered() {
    filtered = true;
  }

  /** So many of these rows hold for each of some left rows. */
  void addHolding(long holding, long leftRows) {
    furtherPairs += leftRows * (holding - 1);
    if (holding > FanOutLimit.RIGHT_ROWS) {
      crowdedLeftRows += leftRows;
      crowdedPairs += leftRows * holding;
    }
  }

  /**
   * Called on the right's state. Adds the key to {@code runaways} if it is past the {@link
   * FanOutLimit}.
   */
  void noteIfRunaway(TopKeys runaways, Row key, KeySweepState left) {
    if (crowdedLeftRows > 0 && FanOutLimit.is(crowdedLeftRows, crowdedPairs / crowdedLeftRows)) {
      runaways.offer(key, crowdedLeftRows, crowdedPairs / crowdedLeftRows, left.first, first);
    }
  }

  /** Two left rows that one right row holds for. */
  void addRepeat(long one, long other) {
    if (Math.min(one, other) < repeat) {
      repeat = Math.min(one, other);
      repeatAgain = Math.max(one, other);
    }
  }

  boolean hasFiltered() {
    return filtered;
  }

  /** Whether the side has rows with the key, or had before {@code where}. */
  boolean knowsTheKey() {
    return filtered || matched + unmatched > 0;
  }

  /** Its rows, without their sums. */
  KeyAggregate count(KeyAggregate into) {
    return into.of(matched + unmatched, 0, 0, first, NOWHERE);
  }

  void noteIn(SideFindings side, Row key, boolean showsRepeats) {
    side.addMatched(matched);
    reasons.forEach(side::addUnmatched);
    if (unmatched > 0) {
      side.unmatchedKeys().offer(key, unmatched, 0, firstUnmatched, 0);
    }
    if (furtherPairs > 0 || repeat != NOWHERE) {
      side.addRepeatedKey(furtherPairs);
    }
    if (showsRepeats && repeat != NOWHERE) {
      side.repeatedKeys().offer(key, matched, 1, repeat, repeatAgain);
    }
  }

  void clear() {
    if (unmatched > 0) {
      reasons.clear();
    }
    matched = 0;
    unmatched = 0;
    first = NOWHERE;
    firstUnmatched = NOWHERE;
    filtered = false;
    furtherPairs = 0;
    crowdedLeftRows = 0;
    crowdedPairs = 0;
    repeat = NOWHERE;
  }
}
