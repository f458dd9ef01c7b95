package tagjoin.validate.proof.asof;

import java.io.IOException;
import tagjoin.data.row.Row;
import tagjoin.data.type.SortKey;
import tagjoin.plan.JoinStep;
import tagjoin.runtime.sort.KeySorter;
import tagjoin.runtime.sort.SortEntry;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.proof.KeyAggregate;
import tagjoin.validate.proof.output.Prediction;

/**
 * Walks along a key's axis, which the right's bounds cut into segments. In each, the right rows
 * that hold have one running count and sum, so the left's tallies there predict the result as those
 * of a plain key do. No row is ever paired. With the join it shares only the reading of bounds and
 * the sorter, which the tests against SQL cover.
 */
final class Segments implements KeySorter.Sink {
  /** Hears what is left to judge. */
  interface Listener {
    /** {@code reason} holds only if both sides turn out to know the key. */
    void setAside(Side side, Row row, Reason reason) throws IOException;

    void endKey(Row key, KeySweepState left, KeySweepState right) throws IOException;
  }

  private final Prediction prediction;
  private final RowSum unmatched;
  private final Listener listener;
  private final boolean compares;
  private final KeySweepState left = new KeySweepState();
  private final KeySweepState right = new KeySweepState();
  private final KeyAggregate aggregate = new KeyAggregate();
  private final KeyAggregate holding = new KeyAggregate();
  private final SortKey start = new SortKey();
  private final Row view = new Row();
  private long holdingRows;
  private long holdingSum;
  private long holdingPlaced;
  private long holdingCells;
  private long holdingFiltered;
  private boolean started;
  private final SortKey lastLeft = new SortKey().setLeast();
  private final SortKey lastFilteredLeft = new SortKey().setLeast();

  /** The time of the left row before the last, and the origins of those two. */
  private final SortKey leftBefore = new SortKey().setLeast();

  private long originBefore;
  private long lastOrigin;

  Segments(JoinStep step, Findings findings, Listener listener) {
    this.prediction = new Prediction(step, findings);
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

  private KeyAggregate tallyIn(Row row) {
    return Event.tallyIn(row, aggregate).withCells(compares ? Event.cellSumIn(row) : 0);
  }

  private void start(KeyAggregate rows) {
    started = true;
    holdingRows += rows.rows();
    holdingSum = Checksum.add(holdingSum, rows.sum());
    holdingPlaced = Checksum.add(holdingPlaced, rows.placedSum());
    holdingCells = Checksum.add(holdingCells, rows.cellSum());
  }

  private void end(KeyAggregate rows, SortKey since) {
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

  private void meet(KeyAggregate rows, SortKey time) {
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

  private Reason whyUnused(SortKey since) {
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
