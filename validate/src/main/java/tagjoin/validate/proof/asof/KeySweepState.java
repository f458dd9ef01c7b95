package tagjoin.validate.proof.asof;

import java.util.EnumMap;
import java.util.Map;
import tagjoin.data.row.Row;
import tagjoin.plan.FanOutLimit;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.findings.TopKeys;
import tagjoin.validate.proof.KeyAggregate;

/**
 * The counts of one side's rows that {@link Segments} gathers for one key. It is reused for each
 * key.
 */
final class KeySweepState {
  private static final long NOWHERE = Long.MAX_VALUE;

  private final Map<Reason, Long> reasons = new EnumMap<>(Reason.class);
  private long matched;
  private long unmatched;
  private long first = NOWHERE;
  private long firstUnmatched = NOWHERE;
  private boolean filtered;
  private long furtherPairs;
  private long fannedOutRows;
  private long fannedOutPairs;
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

  /** Records that each of {@code leftRows} left rows matches {@code validRows} right rows. */
  void addMatches(long validRows, long leftRows) {
    furtherPairs += leftRows * (validRows - 1);
    if (validRows > FanOutLimit.RIGHT_ROWS) {
      fannedOutRows += leftRows;
      fannedOutPairs += leftRows * validRows;
    }
  }

  /**
   * Adds the key to {@code keys} if it exceeds the {@link FanOutLimit}. Call it on the right's
   * state.
   */
  void addIfOverFanOutLimit(TopKeys keys, Row key, KeySweepState left) {
    if (fannedOutRows > 0 && FanOutLimit.is(fannedOutRows, fannedOutPairs / fannedOutRows)) {
      keys.offer(key, fannedOutRows, fannedOutPairs / fannedOutRows, left.first, first);
    }
  }

  /** Records the origins of two left rows that match the same right row. */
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

  /** Returns the side's rows as an aggregate without checksums. */
  KeyAggregate count(KeyAggregate into) {
    return into.of(matched + unmatched, 0, 0, first, NOWHERE);
  }

  void addTo(SideFindings side, Row key, boolean showsRepeats) {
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
    fannedOutRows = 0;
    fannedOutPairs = 0;
    repeat = NOWHERE;
  }
}
