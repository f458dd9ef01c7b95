package tagjoin.join.compare;

import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.PairComparator;
import tagjoin.plan.compare.PairStatus;
import tagjoin.plan.compare.RepeatedKey;
import tagjoin.plan.result.StoredPair;
import tagjoin.spec.Side;

/**
 * Compares each pair of a join that has {@code compare}, and sets aside those that are not the
 * same.
 */
public final class PairClassifier {
  private final PairComparator comparator;
  private final RowSink setAside;
  private final boolean skipsSame;
  private final Bytes pair = new Bytes();
  private final Row view = new Row();

  public PairClassifier(JoinStep step, RowSink setAside) {
    this.comparator = step.pairComparator((column, tolerated, left, right) -> {});
    this.setAside = setAside;
    this.skipsSame = step.skipsSame();
  }

  public PairStatus compare(Row left, Row right) throws IOException {
    PairStatus status = comparator.compare(left, right);
    if (status != PairStatus.SAME) {
      setAside.accept(StoredPair.of(left, right, pair, view));
      pair.release();
    }
    return status;
  }

  /** Whether the result keeps a pair with this status. */
  public boolean isWritten(PairStatus status) {
    return status != PairStatus.SAME || !skipsSame;
  }

  /** Returns the error for a key with too many right rows, whose origins are {@code rows}. */
  public static TagjoinException repeatedKey(
      JoinStep step, Origins origins, Row key, LongStream rows) {
    long[] sorted = rows.sorted().toArray();
    Message found =
        Message.of(
            "%s has at least %,d, as at %s and %s",
            Message.key(key.values()),
            sorted.length,
            origins.placeOf(sorted[0]),
            origins.placeOf(sorted[1]));
    return new TagjoinException(
        ExitCode.UNFIT_DATA,
        RepeatedKey.explain(step.spec(), step.right().name(), found, List.of(Side.RIGHT)));
  }
}
