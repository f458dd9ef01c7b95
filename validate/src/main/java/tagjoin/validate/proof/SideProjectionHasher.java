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

/**
 * Hashes an input row's projection: the columns that it gives to a result row, with the values that
 * they will have when the output is read back.
 */
public final class SideProjectionHasher {
  private final Side side;
  private final UnaryOperator<Row> projection;
  private final UnaryOperator<Row> readBack;
  private boolean projectedWholeRow;

  private SideProjectionHasher(
      Side side, UnaryOperator<Row> projection, UnaryOperator<Row> readBack) {
    this.side = side;
    this.projection = projection;
    this.readBack = readBack;
  }

  public static SideProjectionHasher of(
      JoinStep step, Side side, RowTraits traits, Configuration conf) {
    return new SideProjectionHasher(
        side, step.projection(side), asReadBack(step, side, traits, conf));
  }

  /** Hashes what an unmatched right row puts in the left's columns: nulls, and the merged keys. */
  public static SideProjectionHasher ofStandIn(
      JoinStep step, RowTraits traits, Configuration conf) {
    return new SideProjectionHasher(
        Side.LEFT, step.standInForLeft(), asReadBack(step, Side.LEFT, traits, conf));
  }

  /** Skips the projection, for callers that need only {@link #placed}. */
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

  public long ofProjection(Row row) {
    Row projected = readBack.apply(projection.apply(row));
    projectedWholeRow = projected == row;
    return Checksum.of(side, projected);
  }

  /** Sets {@code aggregate} to that of the row that {@link #ofProjection} has just hashed. */
  public KeyAggregate toAggregate(Row row, long ofProjection, KeyAggregate aggregate) {
    return projectedWholeRow
        ? aggregate.ofWholeRow(ofProjection, row.origin())
        : aggregate.ofOneRow(ofProjection, placed(row, ofProjection), row.origin());
  }

  /**
   * Hashes the whole row with its origin. Call it straight after {@link #ofProjection} for that
   * row.
   */
  public long placed(Row row, long ofProjection) {
    return Checksum.placed(projectedWholeRow ? ofProjection : Checksum.of(side, row), row.origin());
  }
}
