package tagjoin.validate.proof.output;

import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.PairStatus;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.KeyAggregate;
import tagjoin.validate.proof.SideProjectionHasher;
import tagjoin.validate.proof.compare.PairSum;
import tagjoin.validate.proof.compare.StatusFactors;

/**
 * Predicts, from each key's two aggregates, which rows are unmatched and the count and checksum of
 * the output rows that the matched ones give. It shares no code with the join.
 */
public final class Prediction {
  private final JoinType type;
  private final long noRight;
  private final boolean compares;
  private final boolean skipsSame;
  private final long same;
  private final RowSum predicted;
  private final RowSum unmatched;
  private final RowSum pairs;

  /**
   * Under {@code compare} it assumes that every pair is the same, and {@code PairAudit} corrects
   * that. It also adds up the {@link PairSum} of all pairs.
   */
  public Prediction(JoinStep step, Findings findings) {
    this.type = step.type();
    this.noRight = ofNoRight(step);
    this.compares = step.compare() != null;
    this.skipsSame = step.skipsSame();
    this.same = new StatusFactors(step).of(PairStatus.SAME);
    this.predicted = findings.predicted();
    this.unmatched = findings.unmatched();
    this.pairs = findings.compared().predicted();
  }

  /**
   * Whether the prediction uses {@link KeyAggregate#sum}. If not, mappers need not project the
   * rows.
   */
  public static boolean needsProjections(JoinStep step) {
    return step.type().writesMatchedLeftOnce() || (step.type().writesPairs() && !step.skipsSame());
  }

  /** The hash of the nulls that a left row without a partner gets. */
  static long ofNoRight(JoinStep step) {
    return SideProjectionHasher.ofConstant(
        step, Side.RIGHT, step.positionsFrom(Side.RIGHT), step.standInForRight());
  }

  public void add(KeyAggregate left, KeyAggregate right) {
    if (left.rows() == 0 || right.rows() == 0) {
      unmatched.add(left.rows() + right.rows(), Checksum.add(left.placedSum(), right.placedSum()));
    } else if (type.writesMatchedLeftOnce()) {
      predicted.add(left.rows(), Checksum.multiply(left.sum(), noRight));
    } else if (type.writesPairs()) {
      addPairs(left, right);
    }
  }

  private void addPairs(KeyAggregate left, KeyAggregate right) {
    long rows = left.rows() * right.rows();
    if (!skipsSame) {
      long product = Checksum.multiply(left.sum(), right.sum());
      predicted.add(rows, compares ? Checksum.multiply(product, same) : product);
    }
    if (compares) {
      pairs.add(rows, PairSum.of(left, right));
    }
  }
}
