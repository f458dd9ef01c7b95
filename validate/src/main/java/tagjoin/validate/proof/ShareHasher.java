package tagjoin.validate.proof;

import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import tagjoin.core.format.PartFormat;
import tagjoin.core.job.PartSettings;
import tagjoin.core.job.Side;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.Projection;
import tagjoin.core.row.Row;

/** Hashes what an input row will contribute to a result row, as it will read back. */
public final class ShareHasher {
  private final Projection share;
  private final UnaryOperator<Row> readBack;
  private final Projection standInForLeft;
  private final UnaryOperator<Row> leftReadBack;
  private final boolean isLeft;
  private final long noRight;

  public ShareHasher(JoinStep step, Side side, boolean emptyStrings, Configuration conf) {
    this.share = step.share(side);
    this.readBack = asReadBack(step, side, emptyStrings, conf);
    this.standInForLeft = step.standInForLeft();
    this.leftReadBack = asReadBack(step, Side.LEFT, emptyStrings, conf);
    this.isLeft = side == Side.LEFT;
    this.noRight = Checksum.of(step.standInForRight());
  }

  private static UnaryOperator<Row> asReadBack(
      JoinStep step, Side side, boolean emptyStrings, Configuration conf) {
    PartSettings parts = step.parts();
    return parts == null
        ? UnaryOperator.identity()
        : PartFormat.of(parts, step.columns(), conf)
            .asReadBack(step.positionsFrom(side), emptyStrings);
  }

  public long ofShare(Row row) {
    return Checksum.of(readBack.apply(share.of(row)));
  }

  /** The checksum of the result row that {@code row} gives with no partner. */
  public long alone(Row row, long ofShare) {
    return Checksum.multiply(
        ofShare, isLeft ? noRight : Checksum.of(leftReadBack.apply(standInForLeft.of(row))));
  }
}
