package tagjoin.validate.proof;

import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import tagjoin.core.compare.PairStatus;
import tagjoin.core.job.PartSettings;
import tagjoin.core.job.Side;
import tagjoin.core.output.PartFormats;
import tagjoin.core.plan.JoinStep;
import tagjoin.core.row.Row;

/** Hashes what an input row will contribute to a result row, as it will read back. */
public final class ShareHasher {
  private final UnaryOperator<Row> share;
  private final UnaryOperator<Row> readBack;
  private final UnaryOperator<Row> standInForLeft;
  private final UnaryOperator<Row> leftReadBack;
  private final Side side;
  private final long noRight;
  private final long rightOnly;
  private boolean shareWasWholeRow;

  public ShareHasher(JoinStep step, Side side, boolean emptyStrings, Configuration conf) {
    this.share = step.share(side);
    this.readBack = asReadBack(step, side, emptyStrings, conf);
    this.standInForLeft = step.standInForLeft();
    this.leftReadBack = asReadBack(step, Side.LEFT, emptyStrings, conf);
    this.side = side;
    StatusFactors statuses = new StatusFactors(step);
    this.noRight = statuses.withoutRight(step);
    this.rightOnly = statuses.of(PairStatus.RIGHT_ONLY);
  }

  private static UnaryOperator<Row> asReadBack(
      JoinStep step, Side side, boolean emptyStrings, Configuration conf) {
    PartSettings parts = step.parts();
    return parts == null
        ? UnaryOperator.identity()
        : PartFormats.of(parts, step.columns(), conf)
            .asReadBack(step.positionsFrom(side), emptyStrings);
  }

  public long ofShare(Row row) {
    Row shared = readBack.apply(share.apply(row));
    shareWasWholeRow = shared == row;
    return Checksum.of(side, shared);
  }

  /** The hash of all of the row that {@link #ofShare} has just hashed, with its place. */
  public long placed(Row row, long ofShare) {
    return Checksum.placed(shareWasWholeRow ? ofShare : Checksum.of(side, row), row.origin());
  }

  /** The checksum of the result row that {@code row} gives with no partner. */
  public long alone(Row row, long ofShare) {
    return Checksum.multiply(
        ofShare,
        side == Side.LEFT
            ? noRight
            : Checksum.multiply(
                rightOnly, Checksum.of(Side.LEFT, leftReadBack.apply(standInForLeft.apply(row)))));
  }
}
