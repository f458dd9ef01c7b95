package tagjoin.join.match;

import java.io.IOException;
import java.util.LongSummaryStatistics;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IORunnable;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.join.operator.Emitter;
import tagjoin.join.operator.JoinSinks;
import tagjoin.plan.RuleStep;
import tagjoin.plan.match.MatchLabels;
import tagjoin.runtime.sort.RowSets;
import tagjoin.runtime.task.Heartbeat;
import tagjoin.spec.Side;

/** Where a rule puts its matches, and the rows that it does not match. */
final class RuleOutput {
  private final Emitter emitter;
  private final MatchLabels labels;
  private final UnaryOperator<Row> rightToKeep;
  private final RowSink restOfLeft;
  private final RowSink restOfRight;
  private final Heartbeat heartbeat;

  /** The last rule leaves no rest, since what it does not match is unmatched. */
  RuleOutput(
      RuleStep step,
      JoinSinks sinks,
      RowSink restOfLeft,
      RowSink restOfRight,
      IORunnable heartbeat) {
    this.emitter = new Emitter(step.join(), sinks);
    this.labels = step.labels();
    this.rightToKeep = step.join().rightToKeep();
    this.restOfLeft = step.isLast() ? unmatched(Side.LEFT) : restOfLeft;
    this.restOfRight = step.isLast() ? unmatched(Side.RIGHT) : restOfRight;
    this.heartbeat = new Heartbeat(heartbeat);
  }

  /** A match of one row with one. */
  void pair(Row left, Row right) throws IOException {
    emitter.matched(left);
    emitter.partner(left, rightToKeep.apply(labels.matched(right, right.origin())));
  }

  /** A match of all these rows. One side has a single row. */
  void all(RowSets left, RowSets right) throws IOException {
    if (left.rows() + right.rows() == 2) {
      pair(left.seek(0).next(), right.seek(0).next());
      return;
    }
    LongSummaryStatistics origins = new LongSummaryStatistics();
    right.forEach(row -> origins.accept(row.origin()));
    left.forEach(
        one ->
            right.forEach(
                other -> {
                  emitter.matched(one);
                  emitter.partnerAmongSeveral(
                      one, rightToKeep.apply(labels.matched(other, origins.getMin())));
                }));
  }

  /** Takes a side's rows that go on to the next rule. */
  RowSink leftOver(Side side) {
    return side.pick(restOfLeft, restOfRight);
  }

  void leftOver(RowSets left, RowSets right) throws IOException {
    left.forEach(restOfLeft);
    right.forEach(restOfRight);
  }

  /** Takes a side's rows that no later rule may match. */
  RowSink unmatched(Side side) {
    return row -> emitter.unmatched(side, side == Side.LEFT ? row : labels.unmatched(row));
  }

  /** Call it for each step of a long sweep, so that Hadoop knows the task to be alive. */
  void step() throws IOException {
    heartbeat.step();
  }
}
