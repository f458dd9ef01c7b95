package tagjoin.validate.proof;

import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowTraits;
import tagjoin.formats.output.PartFormats;
import tagjoin.plan.JoinStep;
import tagjoin.spec.PartSettings;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;

/** Hashes what an input row will contribute to a result row, as it will read back. */
public final class SideProjectionHasher {
  private final Side side;
  private final UnaryOperator<Row> share;
  private final UnaryOperator<Row> readBack;
  private boolean shareWasWholeRow;

  private SideProjectionHasher(Side side, UnaryOperator<Row> share, UnaryOperator<Row> readBack) {
    this.side = side;
    this.share = share;
    this.readBack = readBack;
  }

  public static SideProjectionHasher of(
      JoinStep step, Side side, RowTraits traits, Configuration conf) {
    return new SideProjectionHasher(
        side, step.projection(side), asReadBack(step, side, traits, conf));
  }

  /** For what a right row with no partner puts in the left's place. */
  public static SideProjectionHasher ofStandIn(
      JoinStep step, RowTraits traits, Configuration conf) {
    return new SideProjectionHasher(
        Side.LEFT, step.standInForLeft(), asReadBack(step, Side.LEFT, traits, conf));
  }

  /** For rows of which only {@link #placed} is wanted. */
  public static SideProjectionHasher ofWholeRows(Side side) {
    return new SideProjectionHasher(side, UnaryOperator.identity(), UnaryOperator.identity());
  }

  private static UnaryOperator<Row> asReadBack(
      JoinStep step, Side side, RowTraits traits, Configuration conf) {
    PartSettings parts = step.parts();
    return parts == null
        ? UnaryOperator.identity()
        : PartFormats.of(parts, step.columns(), conf).asReadBack(step.positionsFrom(side), traits);
  }

  public long ofShare(Row row) {
    Row shared = readBack.apply(share.apply(row));
    shareWasWholeRow = shared == row;
    return Checksum.of(side, shared);
  }

  /** Sets {@code tally} to that of the row that {@link #ofShare} has just hashed. */
  public KeyAggregate tally(Row row, long ofShare, KeyAggregate aggregate) {
    return shareWasWholeRow
        ? aggregate.ofWholeRow(ofShare, row.origin())
        : aggregate.ofOneRow(ofShare, placed(row, ofShare), row.origin());
  }

  /** The hash of all of the row that {@link #ofShare} has just hashed, with its place. */
  public long placed(Row row, long ofShare) {
    return Checksum.placed(shareWasWholeRow ? ofShare : Checksum.of(side, row), row.origin());
  }
}
