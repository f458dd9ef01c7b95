package tagjoin.validate.proof.match;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.plan.match.Rule;
import tagjoin.runtime.sort.RowSets;
import tagjoin.runtime.sort.SoleRows;
import tagjoin.runtime.sort.SortedSides;
import tagjoin.spec.Side;

/**
 * Decides on a key's rows under a rule that pairs one row with one. For the advice, it also counts
 * what other settings would match.
 */
final class PairsAudit implements SortedSides.Sink, SoleRows.Sink {
  private final RuleLedger ledger;
  private final CandidateCounter counter;
  private final @Nullable CandidateCounter inOrder;
  private final List<CandidateCounter> wider;

  PairsAudit(Rule.Pairs rule, RuleLedger ledger) {
    this.ledger = ledger;
    this.counter = new CandidateCounter(rule.windows(), rule.inOrder());
    this.inOrder = rule.inOrder() ? null : new CandidateCounter(rule.windows(), true);
    this.wider =
        MatchAdvice.widerWindows(rule).stream()
            .map(window -> new CandidateCounter(List.of(window), rule.inOrder()))
            .toList();
  }

  @Override
  public void accept(Row key, RowSets left, RowSets right) throws IOException {
    if (left.rows() == 0 || right.rows() == 0) {
      ledger.leftOver(Side.LEFT, left, null);
      ledger.leftOver(Side.RIGHT, right, null);
      return;
    }
    long before = ledger.findings().matches;
    for (int set = 0; set < left.sets(); set++) {
      decide(Side.LEFT, set, left, right);
    }
    long made = ledger.findings().matches - before;
    if (made == 1 && left.rows() + right.rows() == 2) {
      return;
    }
    for (int set = 0; set < right.sets(); set++) {
      decide(Side.RIGHT, set, left, right);
    }
    if (inOrder != null && left.rows() + right.rows() > left.sets() + right.sets()) {
      ledger.findings().moreInOrder += inOrder.matches(left, right, ledger) - made;
    }
    for (int i = 0; i < wider.size(); i++) {
      ledger
          .findings()
          .moreIfWider
          .merge(i, wider.get(i).matches(left, right, ledger) - made, Long::sum);
    }
  }

  @Override
  public void pair(Row left, Row right) {
    ledger.pair(left, right);
  }

  @Override
  public void alone(Side side, Row row) throws IOException {
    ledger.leftOver(side, row, null);
  }

  /** A pair is booked from its left row. */
  private void decide(Side side, int set, RowSets left, RowSets right) throws IOException {
    RowSets own = side.pick(left, right);
    int partner = counter.partnerOf(side, set, left, right);
    long pairs =
        partner < 0 ? 0 : Math.min(own.rowsIn(set), side.pick(right, left).rowsIn(partner));
    Note why = pairs < own.rowsIn(set) ? counter.explain(side, set, left, right) : null;
    own.seek(set);
    if (side == Side.LEFT && partner >= 0) {
      right.seek(partner);
    }
    for (long row = 0; row < own.rowsIn(set); row++) {
      Row next = own.next();
      if (row >= pairs) {
        ledger.leftOver(side, next, why);
      } else if (side == Side.LEFT) {
        ledger.pair(next, right.next());
      }
      ledger.step();
    }
  }
}
