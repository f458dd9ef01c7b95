package tagjoin.join.operator;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.join.compare.PairClassifier;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.PairStatus;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;

/** The rules of emission: what a {@link JoinType} writes for each fate of a row. */
public final class Emitter {
  private final JoinType type;
  private final JoinSinks sinks;
  private final ResultRows result;
  private final @Nullable PairClassifier comparer;
  private final boolean skipsSame;

  public Emitter(JoinStep step, JoinSinks sinks) {
    this.type = step.type();
    this.sinks = sinks;
    this.result = new ResultRows(step, sinks.result());
    this.skipsSame = step.skipsSame();
    this.comparer = step.compare() == null ? null : new PairClassifier(step, sinks::setAsidePair);
  }

  /** A left row has partners, which are about to come to {@link #partner}. */
  public void matched(Row left) throws IOException {
    if (type.writesPairs() && comparer == null) {
      result.startWith(left);
    } else if (type.writesMatchedLeftOnce()) {
      result.alone(Side.LEFT, left);
    }
  }

  /** {@code partner} is a {@link JoinStep#rightToKeep}. */
  public void partner(Row left, Row partner) throws IOException {
    if (type.writesPairs()) {
      pair(left, partner);
    }
  }

  private void pair(Row left, Row partner) throws IOException {
    if (comparer == null) {
      result.with(partner);
      return;
    }
    PairStatus status = comparer.compare(left, partner);
    if (status != PairStatus.SAME || !skipsSame) {
      result.compared(left, partner, status);
    }
  }

  public void unmatched(Side side, Row row) throws IOException {
    sinks.setAside(side, row);
    if (type.keepsUnmatched(side)) {
      result.alone(side, row);
    }
  }
}
