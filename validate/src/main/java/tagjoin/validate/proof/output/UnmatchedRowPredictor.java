package tagjoin.validate.proof.output;

import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.row.RowTraits;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.PairStatus;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.proof.SideProjectionHasher;
import tagjoin.validate.proof.compare.StatusFactors;

/**
 * Predicts the output rows that an outer or anti join makes of one side's unmatched rows. It reads
 * the rows that the join set aside, and {@link Prediction} proves that those are the right ones.
 */
public final class UnmatchedRowPredictor implements RowSink {
  private final boolean kept;
  private final SideProjectionHasher own;
  private final @Nullable SideProjectionHasher standIn;
  private final long otherFactors;
  private final RowSum predicted;

  public UnmatchedRowPredictor(
      JoinStep step, Side side, RowTraits traits, Configuration conf, RowSum predicted) {
    long status = new StatusFactors(step).of(PairStatus.alone(side));
    this.kept = step.type().keepsUnmatched(side);
    this.own = SideProjectionHasher.of(step, side, traits, conf);
    this.standIn = side == Side.LEFT ? null : SideProjectionHasher.ofStandIn(step, traits, conf);
    this.otherFactors =
        side == Side.LEFT ? Checksum.multiply(status, Prediction.ofNoRight(step)) : status;
    this.predicted = predicted;
  }

  @Override
  public void accept(Row row) {
    if (kept) {
      long product =
          Checksum.multiply(own.ofProjection(row), standIn == null ? 1 : standIn.ofProjection(row));
      predicted.add(1, Checksum.multiply(product, otherFactors));
    }
  }
}
