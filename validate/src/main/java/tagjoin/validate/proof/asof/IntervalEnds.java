package tagjoin.validate.proof.asof;

import java.io.IOException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.plan.asof.Overlap;
import tagjoin.plan.asof.TimeColumns;
import tagjoin.runtime.sort.KeySorter;
import tagjoin.runtime.sort.SortEntry;
import tagjoin.validate.proof.KeyAggregate;

/**
 * Works out where each right row's interval ends, and emits an {@link Event} for both bounds. It
 * takes a key's rows from the last start to the first, since a row may end where the next one
 * starts. It also records overlaps and gaps.
 */
final class IntervalEnds implements KeySorter.Sink {
  private final TimeColumns columns;
  private final KeySorter events;
  private final IntervalFindings findings;
  private final SortKey start = new SortKey().setGreatest();
  private final SortKey nextStart = new SortKey().setGreatest();
  private final SortKey end = new SortKey();
  private final SortKey scratch = new SortKey();

  /** The start of the row that was handled last, which is not before this one's. */
  private final SortKey neighbourStart = new SortKey().setGreatest();

  private long neighbour;
  private final KeyAggregate aggregate = new KeyAggregate();
  private final Bytes bytes = new Bytes();
  private final Row view = new Row();

  IntervalEnds(TimeColumns columns, KeySorter events, IntervalFindings findings) {
    this.columns = columns;
    this.events = events;
    this.findings = findings;
  }

  /**
   * Takes a right row. The entry's point is its reversed start, and its kind is that of its end
   * event.
   */
  @Override
  public void accept(SortEntry entry) throws IOException {
    if (!scratch.set(entry.point()).reverse().isAt(start)) {
      nextStart.set(start);
      start.set(scratch);
    }
    Event.otherBoundIn(entry.row(), end);
    if (columns.endsAtNextStart() && nextStart.isBefore(end)) {
      end.set(nextStart);
    }
    Event event = Event.of(entry);
    add(entry, event, end, start);
    if (event != Event.RIGHT_SET_ASIDE) {
      add(entry, event == Event.END ? Event.START : Event.FILTERED_START, start, end);
    }
    if (event == Event.END && start.isBefore(end)) {
      compareWithNeighbour(entry.key(), Event.aggregateIn(entry.row(), aggregate));
    }
  }

  private void add(SortEntry entry, Event event, SortKey at, SortKey otherBound)
      throws IOException {
    bytes.clear();
    Event.withoutBound(entry.row(), view).copyTo(bytes);
    otherBound.addTo(bytes);
    events.add(entry.key(), at, event.kind(), view.view(bytes, entry.row().origin()));
  }

  /** A row that overlaps any later one also overlaps the next. */
  private void compareWithNeighbour(Row key, KeyAggregate rows) {
    if (rows.rows() > 1) {
      findings.addOverlap(key, rows.first(), rows.second(), Overlap.SAME_START);
    }
    if (neighbourStart.isBefore(end)) {
      findings.addOverlap(
          key,
          Math.min(rows.first(), neighbour),
          Math.max(rows.first(), neighbour),
          Overlap.of(columns, start, end, neighbourStart));
    } else if (!end.isAt(scratch.setGreatest()) && end.isAt(neighbourStart)) {
      findings.addSeamless();
    } else if (!end.isAt(scratch)
        && columns.toExclusiveEnd(scratch.set(end)).isAt(neighbourStart)) {
      findings.addGapOfOne();
    }
    neighbourStart.set(start);
    neighbour = rows.first();
  }

  @Override
  public void endKey(Row key) {
    start.setGreatest();
    nextStart.setGreatest();
    neighbourStart.setGreatest();
  }
}
