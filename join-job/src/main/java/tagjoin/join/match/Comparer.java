package tagjoin.join.match;

import java.io.IOException;
import tagjoin.data.row.Bytes;
import tagjoin.data.row.Row;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.PairJudge;
import tagjoin.plan.compare.PairStatus;
import tagjoin.plan.result.StoredPair;

/**
 * Judges each pair of a join that has {@code compare}, and sets aside those that are not the same.
 */
final class Comparer {
  private final PairJudge judge;
  private final JoinSinks sinks;
  private final Bytes pair = new Bytes();
  private final Row view = new Row();

  Comparer(JoinStep step, JoinSinks sinks) {
    this.judge = step.judge((column, tolerated, left, right) -> {});
    this.sinks = sinks;
  }

  PairStatus compare(Row left, Row right) throws IOException {
    PairStatus status = judge.judge(left, right);
    if (status != PairStatus.SAME) {
      sinks.setAsidePair(StoredPair.of(left, right, pair, view));
      pair.release();
    }
    return status;
  }
}
