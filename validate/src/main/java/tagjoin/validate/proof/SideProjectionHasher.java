package tagjoin.validate.proof;

import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import tagjoin.data.column.BatchRows;
import tagjoin.data.column.BatchSink;
import tagjoin.data.row.BlockSink;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowTraits;
import tagjoin.formats.output.PartFormats;
import tagjoin.formats.part.TextFormat;
import tagjoin.plan.JoinStep;
import tagjoin.spec.PartSettings;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;

/**
 * Hashes an input row's projection: the columns that it gives to a result row, with the values that
 * they will have when the output is read back. A columnar output is compared by its values ({@link
 * ValueHashes}), and any other by its bytes ({@link ByteHashes}).
 */
public abstract sealed class SideProjectionHasher permits ByteHashes, ValueHashes {
  public static SideProjectionHasher of(
      JoinStep step, Side side, RowTraits traits, Configuration conf) {
    return step.isColumnar()
        ? new ValueHashes(step, side, side, traits)
        : new ByteHashes(side, step.projection(side), asReadBack(step, traits, conf));
  }

  /** Hashes what an unmatched right row puts in the left's columns: nulls, and the merged keys. */
  public static SideProjectionHasher ofStandIn(
      JoinStep step, RowTraits traits, Configuration conf) {
    return step.isColumnar()
        ? new ValueHashes(step, Side.LEFT, Side.RIGHT, traits)
        : new ByteHashes(Side.LEFT, step.standInForLeft(), asReadBack(step, traits, conf));
  }

  /** Skips the projection where it can, for callers that need only {@link #placed}. */
  public static SideProjectionHasher ofWholeRows(JoinStep step, Side side, RowTraits traits) {
    return side == Side.LEFT && traits.inPlace()
        ? new ValueHashes(step, side, side, traits)
        : new ByteHashes(side, UnaryOperator.identity(), UnaryOperator.identity());
  }

  /**
   * The hash of a row that has the result's columns at {@code positions}, as {@code side}'s share.
   */
  public static long ofConstant(JoinStep step, Side side, int[] positions, Row row) {
    return step.isColumnar()
        ? ValueHashes.ofResult(step, side, positions, row)
        : Checksum.of(side, row);
  }

  private static UnaryOperator<Row> asReadBack(
      JoinStep step, RowTraits traits, Configuration conf) {
    PartSettings parts = step.parts();
    return parts != null && PartFormats.of(parts, step.columns(), conf) instanceof TextFormat text
        ? text.asReadBack(traits)
        : UnaryOperator.identity();
  }

  public abstract long ofProjection(Row row);

  /** Whether the last {@link #ofProjection} covered the whole of its row. */
  abstract boolean projectedWholeRow();

  abstract long ofWholeRow(Row row);

  /** Returns a sink that turns batches into rows for {@code sink}, which hashes them here. */
  public BatchSink batchesTo(BlockSink sink) {
    return new BatchRows(sink);
  }

  /** Sets {@code aggregate} to that of the row that {@link #ofProjection} has just hashed. */
  public final KeyAggregate toAggregate(Row row, long ofProjection, KeyAggregate aggregate) {
    return projectedWholeRow()
        ? aggregate.ofWholeRow(ofProjection, row.origin())
        : aggregate.ofOneRow(ofProjection, placed(row), row.origin());
  }

  /** Hashes the whole row with its origin. */
  public final long placed(Row row) {
    return Checksum.placed(ofWholeRow(row), row.origin());
  }
}
