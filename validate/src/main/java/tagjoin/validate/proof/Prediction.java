package tagjoin.validate.proof;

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
  private final RowSum predicted;
  private final RowSum unmatched;

  public Prediction(JoinStep step, RowSum predicted, RowSum unmatched) {
    this.type = step.type();
    this.noRight = Checksum.of(Side.RIGHT, step.standInForRight());
    this.predicted = predicted;
    this.unmatched = unmatched;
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
      predicted.add(left.rows() * right.rows(), Checksum.multiply(left.sum(), right.sum()));
    }
  }
}
