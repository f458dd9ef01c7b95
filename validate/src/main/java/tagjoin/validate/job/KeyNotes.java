package tagjoin.validate.job;

import org.jspecify.annotations.Nullable;
import tagjoin.core.job.Side;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.plan.Runaway;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Row;
import tagjoin.validate.findings.Cure;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.findings.KeyCount;
import tagjoin.validate.findings.Placeholders;
import tagjoin.validate.findings.SideFindings;
import tagjoin.validate.findings.TopKeys;
import tagjoin.validate.proof.Tally;
import tagjoin.validate.reason.NearMiss;
import tagjoin.validate.reason.Reason;

/** Notes in the {@link Findings} what there is to say about each key. */
final class KeyNotes {
  private final Findings findings;
  private final boolean writesPairs;
  private final boolean guarded;

  KeyNotes(JoinStep step, Findings findings) {
    this.findings = findings;
    this.writesPairs = step.type().writesPairs();
    this.guarded = Runaway.appliesTo(step.spec());
  }

  void add(Row key, Tally left, Tally right, @Nullable NearMiss miss) {
    addSide(findings.side(Side.LEFT), key, left, right.rows(), miss);
    addSide(findings.side(Side.RIGHT), key, right, left.rows(), miss);
    if (left.rows() > 0 && right.rows() > 0) {
      countWords(key, left.rows());
    }
    if (Placeholders.isOne(key, left.rows(), right.rows())) {
      offer(findings.placeholders(), key, left, right.rows());
    }
    if (guarded && Runaway.is(left.rows(), right.rows())) {
      findings
          .runaways()
          .add(new KeyCount(key.values(), left.rows(), right.rows(), left.first(), right.first()));
    }
  }

  private void addSide(
      SideFindings side, Row key, Tally own, long partners, @Nullable NearMiss miss) {
    if (own.rows() > 1) {
      side.addRepeatedKey(writesPairs ? (own.rows() - 1) * partners : 0);
      offer(side.repeatedKeys(), key, own, partners);
    }
    if (partners > 0) {
      side.addMatched(own.rows());
      return;
    }
    side.addUnmatched(miss == null ? Reason.ABSENT : miss.reason(), own.rows());
    offer(side.unmatchedKeys(), key, own, 0);
    if (miss != null) {
      side.addCure(Cure.of(miss, own.rows(), own.first()));
    }
  }

  /** A value is surely no number if it has a letter that cannot start an exponent. */
  private void countWords(Row key, long rows) {
    byte[] bytes = key.bytes();
    for (int at = key.start(), column = 0; at < key.end(); at++) {
      if (bytes[at] > '9' && bytes[at] != 'e' && bytes[at] != 'E') {
        findings.addMatchedWords(column, rows);
        at = Fields.endOf(bytes, at);
      }
      column += bytes[at] == Fields.END ? 1 : 0;
    }
  }

  private static void offer(TopKeys top, Row key, Tally tally, long partners) {
    if (top.mayKeep(tally.rows(), tally.first())) {
      top.add(new KeyCount(key.values(), tally.rows(), partners, tally.first(), tally.second()));
    }
  }
}
