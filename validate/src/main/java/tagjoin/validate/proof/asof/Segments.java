package tagjoin.validate.proof.asof;

import java.io.IOException;
import tagjoin.data.row.Row;
import tagjoin.data.type.Point;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.sort.KeySorter;
import tagjoin.runtime.sort.SortEntry;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.Prediction;
import tagjoin.validate.proof.Tally;

/**
 * Walks along a key's axis, which the right's bounds cut into segments. In each, the right rows
 * that hold have one running count and sum, so the left's tallies there predict the result as those
 * of a plain key do. No row is ever paired. With the join it shares only the reading of bounds and
 * the sorter, which the tests against SQL cover.
 */
public final class Segments implements KeySorter.Sink {
  /** Hears what is left to judge. */
  public interface Listener {
    /** {@code reason} holds only if both sides turn out to know the key. */
    void setAside(Side side, Row row, Reason reason) throws IOException;

    void endKey(Row key, KeyCourse left, KeyCourse right) throws IOException;
  }

  private final Prediction prediction;
  private final RowSum unmatched;
  private final Listener listener;
  private final boolean compares;
  private final KeyCourse left = new KeyCourse();
  private final KeyCourse right = new KeyCourse();
  private final Tally tally = new Tally();
  private final Tally holding = new Tally();
  private final Point start = new Point();
  private final Row view = new Row();
  private long holdingRows;
  private long holdingSum;
  private long holdingPlaced;
  private long holdingCells;
  private long holdingFiltered;
  private boolean started;
  private final Point lastLeft = new Point().setLeast();
  private final Point lastFilteredLeft = new Point().setLeast();

  /** The time of the left row before the last, and the origins of those two. */
  private final Point leftBefore = new Point().setLeast();

  private long originBefore;
  private long lastOrigin;

  public Segments(JoinStep step, Findings findings, Listener listener) {
    this.prediction =
        new Prediction(
            step, findings.predicted(), findings.unmatched(), findings.compared().predicted());
    this.unmatched = findings.unmatched();
    this.listener = listener;
    this.compares = step.compare() != null;
  }

  @Override
  public void accept(SortEntry entry) throws IOException {
    Row row = entry.row();
    switch (Event.of(entry)) {
      case START -> start(tallyIn(row));
      case END -> end(tallyIn(row), Event.otherBoundIn(row, start));
      case FILTERED_START -> {
        started = true;
        holdingFiltered++;
        right.addFiltered();
      }
      case FILTERED_END -> holdingFiltered--;
      case LEFT -> meet(tallyIn(row), entry.point());
      case FILTERED_LEFT -> {
        lastFilteredLeft.set(entry.point());
        left.addFiltered();
      }
      case LEFT_SET_ASIDE -> listener.setAside(Side.LEFT, row, whyNoneHolds());
      case RIGHT_SET_ASIDE ->
          listener.setAside(
              Side.RIGHT, Event.withoutBound(row, view), whyUnused(Event.otherBoundIn(row, start)));
    }
  }

  private Tally tallyIn(Row row) {
    return Event.tallyIn(row, tally).withCells(compares ? Event.cellSumIn(row) : 0);
  }

  private void start(Tally rows) {
    started = true;
    holdingRows += rows.rows();
    holdingSum = Checksum.add(holdingSum, rows.sum());
    holdingPlaced = Checksum.add(holdingPlaced, rows.placedSum());
    holdingCells = Checksum.add(holdingCells, rows.cellSum());
  }

  private void end(Tally rows, Point since) {
    holdingRows -= rows.rows();
    holdingSum = Checksum.subtract(holdingSum, rows.sum());
    holdingPlaced = Checksum.subtract(holdingPlaced, rows.placedSum());
    holdingCells = Checksum.subtract(holdingCells, rows.cellSum());
    if (lastLeft.isBefore(since)) {
      unmatched.add(rows.rows(), rows.placedSum());
      right.addUnmatched(rows, whyUnused(since));
    } else {
      right.addMatched(rows);
    }
    if (!leftBefore.isBefore(since)) {
      left.addRepeat(originBefore, lastOrigin);
    }
  }

  private void meet(Tally rows, Point time) {
    prediction.add(
        rows, holding.of(holdingRows, holdingSum, holdingPlaced, 0, 0).withCells(holdingCells));
    if (holdingRows == 0) {
      left.addUnmatched(rows, whyNoneHolds());
    } else {
      left.addMatched(rows);
      right.addHolding(holdingRows, rows.rows());
    }
    leftBefore.set(rows.rows() > 1 ? time : lastLeft);
    originBefore = rows.rows() > 1 ? rows.second() : lastOrigin;
    lastLeft.set(time);
    lastOrigin = rows.first();
  }

  private Reason whyNoneHolds() {
    return holdingFiltered > 0
        ? Reason.PARTNER_FILTERED
        : started ? Reason.EXPIRED : Reason.TOO_EARLY;
  }

  private Reason whyUnused(Point since) {
    return lastFilteredLeft.isBefore(since) ? Reason.UNUSED : Reason.PARTNER_FILTERED;
  }

  @Override
  public void endKey(Row key) throws IOException {
    listener.endKey(key, left, right);
    left.clear();
    right.clear();
    started = false;
    lastLeft.setLeast();
    lastFilteredLeft.setLeast();
    leftBefore.setLeast();
  }
}
