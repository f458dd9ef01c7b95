package tagjoin.join.match;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.plan.match.Rule;
import tagjoin.plan.match.Window;
import tagjoin.runtime.sort.PagedLongs;
import tagjoin.runtime.sort.RowSets;
import tagjoin.runtime.sort.SoleRows;
import tagjoin.runtime.sort.SortedSides;
import tagjoin.spec.Side;

/**
 * Matches two sets of a key's rows if each is the other's only candidate. Without "ties: in-order",
 * a set of several rows counts as several candidates.
 *
 * <p>Both sides are in the order of the first window. So a set's candidates lie in a range of the
 * other side, which only ever moves forward. The search of that range ends at the second candidate,
 * so no key's pairs are ever listed.
 */
final class SolePairs implements SortedSides.Sink, SoleRows.Sink {
  /**
   * A second window is tested for each pair of sets within the first, so a key must not have too
   * many.
   */
  static final long MOST_CANDIDATES = 100_000_000;

  /**
   * A key with many rows may have more, since up to so many for each row keep the time in step with
   * the rows.
   */
  private static final long MOST_FOR_EACH_ROW = 1_000;

  private static final int NONE = -1;

  private final Rule.Pairs rule;
  private final Origins origins;
  private final RuleOutput out;
  private final List<Window.Test> windows;
  private final PagedLongs ofLeft;
  private final PagedLongs ofRight;
  private final SortKey own = new SortKey();
  private final SortKey other = new SortKey();

  SolePairs(Rule.Pairs rule, Origins origins, RuleOutput out, Path scratch, long memory) {
    this.rule = rule;
    this.origins = origins;
    this.out = out;
    this.windows = rule.windows().stream().map(Window::test).toList();
    this.ofLeft = new PagedLongs(scratch, memory / 8);
    this.ofRight = new PagedLongs(scratch, memory / 8);
  }

  @Override
  public void accept(Row key, RowSets left, RowSets right) throws IOException {
    if (!windows.isEmpty() && left.rows() > 0 && right.rows() > 0) {
      sweep(left, right);
    } else if (left.rows() > 0
        && right.rows() > 0
        && isOneCandidate(left, 0)
        && isOneCandidate(right, 0)) {
      pairOff(left, 0, right, 0);
    } else {
      out.leftOver(left, right);
    }
  }

  @Override
  public void pair(Row left, Row right) throws IOException {
    out.pair(left, right);
  }

  @Override
  public void alone(Side side, Row row) throws IOException {
    out.leftOver(side).accept(row);
  }

  private boolean isOneCandidate(RowSets side, int set) throws IOException {
    return rule.inOrder() || side.rowsIn(set) == 1;
  }

  private void sweep(RowSets left, RowSets right) throws IOException {
    findOnlyCandidates(Side.LEFT, left, right, ofLeft);
    findOnlyCandidates(Side.RIGHT, right, left, ofRight);
    for (int set = 0; set < left.sets(); set++) {
      if (isMutual(set, ofLeft, ofRight)) {
        pairOff(left, set, right, (int) ofLeft.get(set));
      } else {
        left.seek(set).next(left.rowsIn(set), out.leftOver(Side.LEFT));
      }
    }
    for (int set = 0; set < right.sets(); set++) {
      if (!isMutual(set, ofRight, ofLeft)) {
        right.seek(set).next(right.rowsIn(set), out.leftOver(Side.RIGHT));
      }
    }
    ofLeft.clear();
    ofRight.clear();
  }

  private boolean isMutual(int set, PagedLongs ofOwn, PagedLongs ofOthers) throws IOException {
    out.step();
    return ofOwn.get(set) != NONE && ofOthers.get(ofOwn.get(set)) == set;
  }

  private void pairOff(RowSets left, int leftSet, RowSets right, int rightSet) throws IOException {
    long pairs = Math.min(left.rowsIn(leftSet), right.rowsIn(rightSet));
    left.seek(leftSet);
    right.seek(rightSet);
    for (long pair = 0; pair < pairs; pair++) {
      out.pair(left.next(), right.next());
    }
    left.next(left.rowsIn(leftSet) - pairs, out.leftOver(Side.LEFT));
    right.next(right.rowsIn(rightSet) - pairs, out.leftOver(Side.RIGHT));
  }

  /**
   * Adds to {@code found}, for each set of a side, its only candidate among {@code others}, or
   * {@link #NONE}.
   */
  private void findOnlyCandidates(Side side, RowSets sets, RowSets others, PagedLongs found)
      throws IOException {
    long candidates = 0;
    long most = Math.max(MOST_CANDIDATES, MOST_FOR_EACH_ROW * sets.rows());
    for (int set = 0, start = 0, end = 0; set < sets.sets(); set++) {
      sets.point(set, 0, own);
      while (start < others.sets() && compare(side, 0, others, start) < 0) {
        start++;
      }
      while (end < others.sets() && compare(side, 0, others, end) <= 0) {
        end++;
      }
      if (windows.size() > 1) {
        candidates += end - start;
        if (candidates > most) {
          throw tooManyCandidates(sets.seek(set).next(), most);
        }
        sets.point(set, 1, own);
      }
      found.add(onlyCandidate(side, others, start, end));
      out.step();
    }
  }

  private int onlyCandidate(Side side, RowSets others, int start, int end) throws IOException {
    int only = NONE;
    for (int set = start; set < end; set++) {
      if (windows.size() == 1 || compare(side, 1, others, set) == 0) {
        if (only != NONE || !isOneCandidate(others, set)) {
          return NONE;
        }
        only = set;
      }
    }
    return only;
  }

  private int compare(Side side, int window, RowSets others, int set) throws IOException {
    return windows.get(window).compareOther(side, own, others.point(set, window, other));
  }

  private TagjoinException tooManyCandidates(Row row, long most) {
    return TagjoinException.unfitData(
        "%s: Under rule '%s', the rows with this row's key have more than %,d different candidates"
            + " in all, in the first of two windows. Put the narrower window first, or add a column"
            + " to 'on'.",
        origins.placeOf(row.origin()), rule.name(), most);
  }
}
