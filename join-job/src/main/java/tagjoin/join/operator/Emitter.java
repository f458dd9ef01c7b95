package tagjoin.join.operator;

import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.join.compare.PairClassifier;
import tagjoin.plan.JoinStep;
import tagjoin.plan.compare.PairStatus;
import tagjoin.spec.JoinType;
import tagjoin.spec.Side;

/**
 * Applies the {@link JoinType} for every algorithm and strategy: decides what is written for a pair
 * and for a matched or unmatched row. Every unmatched row is also set aside, and an open row is
 * only set aside.
 */
public final class Emitter {
  private final JoinType type;
  private final JoinSinks sinks;
  private final ResultRows result;
  private final @Nullable PairClassifier classifier;
  private final Predicate<Row> leftStaysOpen;
  private final Predicate<Row> rightStaysOpen;

  public Emitter(JoinStep step, JoinSinks sinks) {
    this.type = step.type();
    this.sinks = sinks;
    this.leftStaysOpen = step.staysOpen(Side.LEFT);
    this.rightStaysOpen = step.staysOpen(Side.RIGHT);
    this.result = new ResultRows(step, sinks.result());
    this.classifier = step.compare() == null ? null : new PairClassifier(step, sinks::setAsidePair);
  }

  /**
   * Starts a left row that has matches. The caller then passes each of them to {@link #partner}.
   */
  public void matched(Row left) throws IOException {
    if (type.writesPairs() && classifier == null) {
      result.startWith(left);
    } else if (type.writesMatchedLeftOnce()) {
      result.alone(Side.LEFT, left);
    }
  }

  /** Emits one match. {@code partner} has been through {@link JoinStep#rightToKeep}. */
  public void partner(Row left, Row partner) throws IOException {
    if (!type.writesPairs()) {
      return;
    }
    if (classifier == null) {
      result.with(partner);
      return;
    }
    PairStatus status = classifier.compare(left, partner);
    if (classifier.isWritten(status)) {
      result.compared(left, partner, status);
    }
  }

  /** Emits a pair of a match that has several, to which {@code compare} does not apply. */
  public void partnerAmongSeveral(Row left, Row partner) throws IOException {
    if (classifier == null) {
      result.with(partner);
    } else {
      result.compared(left, partner, PairStatus.NOT_COMPARED);
    }
  }

  /**
   * See {@link JoinSinks#whole}. A left row that is emitted after later ones must be kept whole.
   */
  public Row whole(Row left) {
    return sinks.whole(left);
  }

  public void unmatched(Side side, Row row) throws IOException {
    sinks.setAside(side, side == Side.LEFT ? whole(row) : row);
    if (type.keepsUnmatched(side) && !side.pick(leftStaysOpen, rightStaysOpen).test(row)) {
      result.alone(side, row);
    }
  }
}
