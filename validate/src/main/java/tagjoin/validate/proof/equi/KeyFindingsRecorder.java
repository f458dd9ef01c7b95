package tagjoin.validate.proof.equi;

import tagjoin.data.row.Row;
import tagjoin.plan.FanOutLimit;
import tagjoin.plan.JoinStep;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.Agreement;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.Placeholders;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.findings.TopKeys;
import tagjoin.validate.proof.KeyAggregate;

/**
 * Records each key in the {@link Findings}: as matched or unmatched, as repeated, as a placeholder,
 * or as over the fan-out limit.
 */
final class KeyFindingsRecorder {
  private final Findings findings;
  private final Agreement agreement;
  private final boolean writesPairs;
  private final boolean limitsFanOut;
  private final boolean countsRepeats;

  /**
   * Consecutive matched keys mostly have the same agreement, so their rows are added up here until
   * it changes.
   */
  private String runAgreement = "";

  private long runRows;

  KeyFindingsRecorder(JoinStep step, Agreement agreement, Findings findings) {
    this.findings = findings;
    this.agreement = agreement;
    this.writesPairs = step.type().writesPairs();
    this.countsRepeats = step.kind().matchesByKeysAlone();
    this.limitsFanOut = FanOutLimit.appliesTo(step.spec());
  }

  /** {@code reason} is why the key has no partner, if it has none. */
  void add(Row key, KeyAggregate left, KeyAggregate right, Reason reason, boolean searched) {
    addSide(findings.side(Side.LEFT), key, left, right.rows(), reason, searched);
    addSide(findings.side(Side.RIGHT), key, right, left.rows(), reason, searched);
    if (!searched) {
      findings.forecast().markPartial();
    }
    addToForecast(key, left, right);
    if (Placeholders.isOne(key, left.rows(), right.rows())) {
      offer(findings.placeholders(), key, left, right.rows());
    }
    if (limitsFanOut && FanOutLimit.is(left.rows(), right.rows())) {
      findings.overFanOutLimit().offer(key, left.rows(), right.rows(), left.first(), right.first());
    }
  }

  /**
   * Counts a key that has rows on both sides, since another setting of {@code on} could lose it.
   */
  void addToForecast(Row key, KeyAggregate left, KeyAggregate right) {
    if (left.rows() == 0 || right.rows() == 0) {
      return;
    }
    String withItself = agreement.withItself(key);
    if (!withItself.equals(runAgreement)) {
      flush();
      runAgreement = withItself;
    }
    runRows += left.rows();
  }

  /** Call it after the last key of a bucket. */
  void flush() {
    if (runRows > 0) {
      findings.forecast().addMatched(runAgreement, runRows);
      runRows = 0;
    }
  }

  private void addSide(
      SideFindings side,
      Row key,
      KeyAggregate own,
      long partners,
      Reason reason,
      boolean searched) {
    if (own.rows() == 0) {
      return;
    }
    if (own.rows() > 1 && countsRepeats) {
      side.addRepeatedKey(writesPairs ? (own.rows() - 1) * partners : 0);
      offer(side.repeatedKeys(), key, own, partners);
    }
    if (partners > 0) {
      side.addMatched(own.rows());
      return;
    }
    side.addUnmatched(reason, own.rows());
    side.addNotSearched(searched || reason == Reason.PARTNER_FILTERED ? 0 : own.rows());
    offer(side.unmatchedKeys(), key, own, 0);
  }

  private static void offer(TopKeys top, Row key, KeyAggregate aggregate, long partners) {
    top.offer(key, aggregate.rows(), partners, aggregate.first(), aggregate.second());
  }
}
