package tagjoin.validate.proof.match;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import tagjoin.data.value.SortKey;
import tagjoin.plan.match.Window;
import tagjoin.runtime.sort.RowSets;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.Reason;

/**
 * Counts the candidates of one set of rows. It finds the range of the first window by binary
 * search, and takes its size from running totals. The join, which moves a range along and stops at
 * the second candidate, shares none of this.
 */
final class CandidateCounter {
  private final List<Window.Test> windows;
  private final boolean inOrder;
  private final SortKey own = new SortKey();
  private final SortKey other = new SortKey();

  // What the last count found.
  private int start;
  private int end;
  private int last;
  private long sets;
  private long rows;

  /** Under {@code inOrder} a set is one candidate, and otherwise each of its rows is. */
  CandidateCounter(List<Window> windows, boolean inOrder) {
    this.windows = windows.stream().map(Window::test).toList();
    this.inOrder = inOrder;
  }

  /** The right set that a left set matches, or the other way round, or -1. */
  int partnerOf(Side side, int set, RowSets left, RowSets right) throws IOException {
    if (count(side, set, left, right) != 1) {
      return -1;
    }
    int partner = last;
    return count(side.other(), partner, left, right) == 1 ? partner : -1;
  }

  /** How many matches a key's rows make. */
  long matches(RowSets left, RowSets right, RuleLedger ledger) throws IOException {
    long matches = 0;
    for (int set = 0; set < left.sets(); set++) {
      int partner = partnerOf(Side.LEFT, set, left, right);
      matches += partner < 0 ? 0 : Math.min(left.rowsIn(set), right.rowsIn(partner));
      ledger.step();
    }
    return matches;
  }

  /** Says why a set has rows without a partner, although the other side has its key. */
  Note explain(Side side, int set, RowSets left, RowSets right) throws IOException {
    if (count(side, set, left, right) == 0) {
      return Note.TOO_FAR;
    }
    RowSets others = side.pick(right, left);
    List<Long> first = new ArrayList<>();
    for (int candidate = start; candidate < end && first.size() < Note.MOST_PLACES; candidate++) {
      if (windows.size() < 2 || compare(side, 1, others, candidate) == 0) {
        others
            .seek(candidate)
            .next(
                Math.min(others.rowsIn(candidate), Note.MOST_PLACES - first.size()),
                row -> first.add(row.origin()));
      }
    }
    return new Note(Reason.AMBIGUOUS, rows, first);
  }

  private long count(Side side, int set, RowSets left, RowSets right) throws IOException {
    RowSets others = side.pick(right, left);
    start = 0;
    end = others.sets();
    if (!windows.isEmpty()) {
      side.pick(left, right).point(set, 0, own);
      start = firstAbove(-1, side, others, 0);
      end = firstAbove(0, side, others, start);
    }
    last = end - 1;
    sets = (long) end - start;
    rows = others.rowsBefore(end) - others.rowsBefore(start);
    if (windows.size() > 1) {
      side.pick(left, right).point(set, 1, own);
      for (int candidate = start; candidate < end; candidate++) {
        if (compare(side, 1, others, candidate) == 0) {
          last = candidate;
        } else {
          sets--;
          rows -= others.rowsIn(candidate);
        }
      }
    }
    return inOrder ? sets : rows;
  }

  /**
   * The first of {@code others}, from {@code low} on, that the first window compares as above
   * {@code order}.
   */
  private int firstAbove(int order, Side side, RowSets others, int low) throws IOException {
    int from = low;
    for (int high = others.sets(); from < high; ) {
      int middle = (from + high) >>> 1;
      if (compare(side, 0, others, middle) > order) {
        high = middle;
      } else {
        from = middle + 1;
      }
    }
    return from;
  }

  private int compare(Side side, int window, RowSets others, int set) throws IOException {
    return windows.get(window).compareOther(side, own, others.point(set, window, other));
  }
}
