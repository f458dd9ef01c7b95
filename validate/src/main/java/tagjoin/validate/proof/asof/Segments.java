package tagjoin.validate.proof.asof;

import java.io.IOException;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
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
 * Sweeps along one key's time line, which the right's intervals cut into segments. It keeps a
 * running count and checksum of the right rows that are valid. So within a segment, {@link
 * Prediction} works as it does for a plain key, and no rows are paired.
 *
 * <pre>
 * right a   [-----------)
 * right b         [-----------)
 * valid     | a   | a+b | b   |
 * </pre>
 *
 * <p>With the join it shares only the reading of bounds and the sorter, which the tests against SQL
 * cover.
 */
final class Segments implements KeySorter.Sink {
  /** Receives each set-aside row, and each key's counts. */
  interface Listener {
    /**
     * Takes a set-aside row. {@code reason} applies only if both sides turn out to have the key.
     */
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
  private final KeyAggregate valid = new KeyAggregate();
  private final SortKey start = new SortKey();
  private final Row view = new Row();
  private long validRows;
  private long validSum;
  private long validPlaced;
  private long validCells;
  private long validFiltered;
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
      case START -> start(aggregateIn(row));
      case END -> end(aggregateIn(row), Event.otherBoundIn(row, start));
      case FILTERED_START -> {
        started = true;
        validFiltered++;
        right.addFiltered();
      }
      case FILTERED_END -> validFiltered--;
      case LEFT -> matchLeft(aggregateIn(row), entry.point());
      case FILTERED_LEFT -> {
        lastFilteredLeft.set(entry.point());
        left.addFiltered();
      }
      case LEFT_SET_ASIDE -> listener.setAside(Side.LEFT, row, whyNoneIsValid());
      case RIGHT_SET_ASIDE ->
          listener.setAside(
              Side.RIGHT, Event.withoutBound(row, view), whyUnused(Event.otherBoundIn(row, start)));
    }
  }

  private KeyAggregate aggregateIn(Row row) {
    return Event.aggregateIn(row, aggregate).withCells(compares ? Event.cellSumIn(row) : 0);
  }

  private void start(KeyAggregate rows) {
    started = true;
    validRows += rows.rows();
    validSum = Checksum.add(validSum, rows.sum());
    validPlaced = Checksum.add(validPlaced, rows.placedSum());
    validCells = Checksum.add(validCells, rows.cellSum());
  }

  private void end(KeyAggregate rows, SortKey since) {
    validRows -= rows.rows();
    validSum = Checksum.subtract(validSum, rows.sum());
    validPlaced = Checksum.subtract(validPlaced, rows.placedSum());
    validCells = Checksum.subtract(validCells, rows.cellSum());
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

  private void matchLeft(KeyAggregate rows, SortKey time) {
    prediction.add(rows, valid.of(validRows, validSum, validPlaced, 0, 0).withCells(validCells));
    if (validRows == 0) {
      left.addUnmatched(rows, whyNoneIsValid());
    } else {
      left.addMatched(rows);
      right.addMatches(validRows, rows.rows());
    }
    leftBefore.set(rows.rows() > 1 ? time : lastLeft);
    originBefore = rows.rows() > 1 ? rows.second() : lastOrigin;
    lastLeft.set(time);
    lastOrigin = rows.first();
  }

  private Reason whyNoneIsValid() {
    return validFiltered > 0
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
