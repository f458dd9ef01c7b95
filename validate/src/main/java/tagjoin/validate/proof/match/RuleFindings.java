package tagjoin.validate.proof.match;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.findings.ExactSum;

/** What validation found about one rule. */
public final class RuleFindings {
  /** One side's rows under the rule. */
  static final class Rows {
    /** Those that the join stored for it. A rule within a group has none. */
    final RowSum given = new RowSum();

    /** Those that the join must store for the next rule, if that starts a group. */
    final RowSum rest = new RowSum();

    /** The origins of those that it was given, by the mappers or by the rule before it. */
    final RowSum sent = new RowSum();

    /** The origins of those that the reducers booked, as matched or as left. */
    final RowSum booked = new RowSum();

    final ExactSum money = new ExactSum();
    long matched;

    private void add(Rows other) {
      given.add(other.given);
      rest.add(other.rest);
      sent.add(other.sent);
      booked.add(other.booked);
      money.add(other.money);
      matched += other.matched;
    }
  }

  /** How many rows of a table of listed pairs have some fault, and the origin of the first. */
  static final class Faults {
    long count;
    long first = Long.MAX_VALUE;

    void add(long more, long origin) {
      count += more;
      first = Math.min(first, origin);
    }
  }

  private final Rows left = new Rows();
  private final Rows right = new Rows();

  /** Listed matches of which only some names found a row. */
  final Faults partlyFound = new Faults();

  /** Listed pairs that lack a name. */
  final Faults incomplete = new Faults();

  long matches;

  /** How many more matches the rule would make with "ties: in-order". */
  long moreInOrder;

  /**
   * The same for each of {@code Window#wider}, by its position. A wider window can also lose
   * matches.
   */
  final Map<Integer, Long> moreIfWider = new HashMap<>();

  Rows side(Side side) {
    return side.pick(left, right);
  }

  public long matches() {
    return matches;
  }

  /** A side's rows in those matches. */
  public long rows(Side side) {
    return side(side).matched;
  }

  public BigDecimal money(Side side) {
    return side(side).money.value();
  }

  void add(RuleFindings other) {
    left.add(other.left);
    right.add(other.right);
    partlyFound.add(other.partlyFound.count, other.partlyFound.first);
    incomplete.add(other.incomplete.count, other.incomplete.first);
    matches += other.matches;
    moreInOrder += other.moreInOrder;
    other.moreIfWider.forEach((window, more) -> moreIfWider.merge(window, more, Long::sum));
  }
}
