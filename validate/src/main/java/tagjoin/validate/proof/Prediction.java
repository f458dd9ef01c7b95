package tagjoin.validate.proof;

import tagjoin.core.compare.PairStatus;
import tagjoin.core.job.JoinType;
import tagjoin.core.job.Side;
import tagjoin.core.plan.JoinStep;

/**
 * Works out from each key's two tallies what the result and the receipts must hold. It shares no
 * code with the join.
 */
public final class Prediction {
  private final JoinType type;
  private final long noRight;
  private final boolean compares;
  private final long same;
  private final RowSum predicted;
  private final RowSum unmatched;
  private final RowSum pairs;

  /** Under {@code compare} it takes every pair for the same, and adds up their {@link PairSum}. */
  public Prediction(JoinStep step, RowSum predicted, RowSum unmatched, RowSum pairs) {
    StatusFactors statuses = new StatusFactors(step);
    this.type = step.type();
    this.noRight = statuses.withoutRight(step);
    this.compares = step.compare() != null;
    this.same = statuses.of(PairStatus.SAME);
    this.predicted = predicted;
    this.unmatched = unmatched;
    this.pairs = pairs;
  }

  public void add(Tally left, Tally right) {
    if (left.rows() == 0 || right.rows() == 0) {
      unmatched.add(left.rows() + right.rows(), Checksum.add(left.placedSum(), right.placedSum()));
    }
    if (right.rows() == 0 ? type.keepsUnmatched(Side.LEFT) : type.writesMatchedLeftOnce()) {
      predicted.add(left.rows(), Checksum.multiply(left.sum(), noRight));
    } else if (left.rows() == 0 && type.keepsUnmatched(Side.RIGHT)) {
      predicted.add(right.rows(), right.aloneSum());
    } else if (type.writesPairs()) {
      addPairs(left, right);
    }
  }

  private void addPairs(Tally left, Tally right) {
    long rows = left.rows() * right.rows();
    long shares = Checksum.multiply(left.sum(), right.sum());
    predicted.add(rows, compares ? Checksum.multiply(shares, same) : shares);
    if (compares) {
      pairs.add(rows, PairSum.of(left, right));
    }
  }
}
