package tagjoin.join.match;

import java.io.IOException;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.plan.match.ListedMatches;
import tagjoin.runtime.sort.RowSets;
import tagjoin.runtime.sort.SortedSides;
import tagjoin.spec.Side;

/**
 * Makes one listed match, if each of its names has found a row. Otherwise those that were found
 * stay unmatched, since a person has said that they belong with others.
 */
record NamedRows(ListedMatches listed, RuleOutput out) implements SortedSides.Sink {
  @Override
  public void accept(Row key, RowSets left, RowSets right) throws IOException {
    refuseSeveral(Side.LEFT, left);
    refuseSeveral(Side.RIGHT, right);
    if (left.rows() + right.rows() == listed.matchOf(key).names()) {
      out.all(left, right);
    } else {
      left.forEach(out.unmatched(Side.LEFT));
      right.forEach(out.unmatched(Side.RIGHT));
    }
  }

  /** Each set has the rows of one name. */
  private void refuseSeveral(Side side, RowSets names) throws IOException {
    for (int name = 0; name < names.sets(); name++) {
      if (names.rowsIn(name) > 1) {
        long first = names.seek(name).next().origin();
        throw listed.findsSeveral(
            side, names.point(name, 0, new SortKey()), first, names.next().origin());
      }
    }
  }
}
