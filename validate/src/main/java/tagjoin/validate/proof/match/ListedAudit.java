package tagjoin.validate.proof.match;

import java.io.IOException;
import tagjoin.data.row.Row;
import tagjoin.plan.match.ListedMatches;
import tagjoin.runtime.sort.RowSets;
import tagjoin.runtime.sort.SortedSides;
import tagjoin.spec.Side;

/** Decides on the rows that one listed match names. Each of their sets has the rows of one name. */
record ListedAudit(ListedMatches listed, RuleLedger ledger) implements SortedSides.Sink {
  @Override
  public void accept(Row key, RowSets left, RowSets right) throws IOException {
    ListedMatches.Match match = listed.matchOf(key);
    long namesFound = (long) left.sets() + right.sets();
    if (namesFound == match.names() && left.rows() + right.rows() == namesFound) {
      ledger.all(left, right);
      return;
    }
    ledger.findings().partlyFound.add(1, match.origin());
    left.forEach(row -> ledger.unmatched(Side.LEFT, row));
    right.forEach(row -> ledger.unmatched(Side.RIGHT, row));
  }
}
