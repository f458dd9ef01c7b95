package tagjoin.join.unique;

import java.io.IOException;
import java.util.function.Predicate;
import tagjoin.common.message.Message;
import tagjoin.common.message.SettingChange;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowSink;
import tagjoin.data.value.SortKey;
import tagjoin.plan.UniqueKeyReader;
import tagjoin.plan.UniqueStep;
import tagjoin.plan.result.DroppedRow;
import tagjoin.plan.result.FilteringWriter;
import tagjoin.plan.result.JoinResult.DroppedOpenRows;
import tagjoin.runtime.sort.KeySorter;
import tagjoin.runtime.sort.SortEntry;
import tagjoin.spec.KeyNulls;

/**
 * Keeps one row of each key. It sorts a key's rows from the latest to the earliest, with ties in
 * input order, keeps the first, and stores the others as dropped.
 *
 * <p>An open row of an earlier night is sorted like any other, and a notice of it comes before all
 * rows of its key. If the latest row is identical to it, the open row is the one that is kept. If
 * not, the latest row inherits its age.
 */
final class LatestRows implements KeySorter.Sink {
  // The kinds of entry.
  private static final int NOTICE = 0;
  private static final int ROW = 1;

  private final UniqueStep step;
  private final Origins origins;
  private final UniqueKeyReader versions;
  private final KeySorter sorter;
  private final FilteringWriter keptRows;
  private final RowSink droppedRows;
  private final SortKey sortKey = new SortKey();
  private final Bytes keptBytes = new Bytes();
  private final Row kept = new Row();
  private final SortKey keptSortKey = new SortKey();
  private final Bytes droppedBytes = new Bytes();
  private final Row droppedView = new Row();
  private final Predicate<Row> filterOfWaiting;
  private final Bytes openBytes = new Bytes();

  /** The current key's oldest open row, if {@link #openAge} is above 0. */
  private final Row open = new Row();

  private int openAge;
  private DroppedOpenRows droppedOpenRows = DroppedOpenRows.NONE;
  private long latestOrigin;
  private boolean hasKept;
  private long lastOrigin;
  private long duplicates;

  LatestRows(
      UniqueStep step,
      Origins origins,
      KeySorter sorter,
      FilteringWriter keptRows,
      RowSink droppedRows) {
    this.step = step;
    this.origins = origins;
    this.versions = new UniqueKeyReader(step, origins);
    this.sorter = sorter;
    this.keptRows = keptRows;
    this.droppedRows = droppedRows;
    this.filterOfWaiting = step.filterOfWaiting(origins);
  }

  void add(Row row) throws IOException {
    Row key = versions.keyOf(row);
    if (key == null) {
      keep(row);
      return;
    }
    if (origins.isBrought(row.origin())) {
      sorter.add(key, sortKey.setLeast(), NOTICE, row);
    }
    sorter.add(key, versions.lateness(row, sortKey).reverse(), ROW, row);
  }

  void endBucket() throws IOException {
    sorter.drainTo(this);
  }

  @Override
  public void accept(SortEntry entry) throws IOException {
    Row row = entry.row();
    if (entry.kind() == NOTICE) {
      if (origins.ageOf(row.origin()) > openAge) {
        openAge = origins.ageOf(row.origin());
        open.copy(row, openBytes);
      }
      return;
    }
    if (!hasKept) {
      hasKept = true;
      latestOrigin = row.origin();
      lastOrigin = row.origin();
      keptSortKey.set(entry.point());
      kept.copy(openAge > 0 && versions.areIdentical(row, open) ? open : row, keptBytes);
      keep(
          openAge > 0
              ? kept.view(keptBytes, origins.atLeastAsOldAs(openAge, kept.origin()))
              : kept);
    }
    if (row.origin() == origins.asRead(kept.origin())) {
      return;
    }
    boolean identical = versions.areIdentical(row, kept);
    if (!identical) {
      refuseToChoose(entry, row);
    }
    lastOrigin = row.origin();
    keptRows.lookAt(row);
    droppedRows.accept(DroppedRow.of(row, identical, kept.origin(), droppedBytes, droppedView));
    duplicates += identical ? 1 : 0;
    if (origins.isBrought(row.origin())) {
      droppedOpenRows = droppedOpenRows.plusOne(identical);
    }
  }

  private void keep(Row row) throws IOException {
    if (origins.ageOf(row.origin()) == 0) {
      keptRows.add(row);
    } else {
      keptRows.lookAt(row);
      keptRows.add(row, filterOfWaiting.test(row));
    }
  }

  @Override
  public void endKey(Row key) {
    hasKept = false;
    openAge = 0;
  }

  /** Throws if nothing in the job says that the kept row beats this one, which differs from it. */
  private void refuseToChoose(SortEntry entry, Row row) {
    if (versions.isInDoubt(entry.key())) {
      throw twoRows(
          entry.key(),
          ", in which a column is empty",
          row,
          Message.of(
              "If they are versions of the same record, %s. To keep both, %s.",
              SettingChange.ofTable("unique.nulls", KeyNulls.EQUAL)
                  .inPlaceOf("add nulls: equal to 'unique'"),
              SettingChange.ofTable("unique.nulls", KeyNulls.DISTINCT)
                  .inPlaceOf("add nulls: distinct")));
    }
    if (entry.point().isAt(keptSortKey)) {
      throw tie(entry.key(), row);
    }
    // A file's earlier lines have lost to its own last one, whatever the order of the files.
    boolean lastOfItsFile = origins.fileOf(row.origin()) != origins.fileOf(lastOrigin);
    if (lastOfItsFile && versions.lacksAnOrder(row.origin(), latestOrigin)) {
      throw twoRows(
          entry.key(),
          "",
          row,
          Message.of(
              "The files' names do not tell which is later. List them in 'path' with the earliest"
                  + " first, or number them, as in orders-1.csv and orders-2.csv."));
    }
  }

  private TagjoinException tie(Row key, Row row) {
    String latest = step.spec().latest();
    return twoRows(
        key,
        latest == null ? "" : " and the same '" + latest + "'",
        row,
        Message.of(
            "Fix one of them, or %s.",
            latest == null
                ? "say which to keep, with latest: COLUMN or latest: _file"
                : "set 'latest' to a more precise column, or to _file to keep the last line of the"
                    + " last file"));
  }

  private TagjoinException twoRows(Row key, String besides, Row row, Message next) {
    return TagjoinException.unfitData(
            "%s: Two rows of '%s' have the key %s%s, but differ in %s: %s and %s. %s",
            step.spec().place(),
            step.table(),
            Message.key(key.values()),
            besides,
            Message.names(versions.differences(kept, row)),
            origins.placeOf(kept.origin()),
            origins.placeOf(row.origin()),
            next)
        .about(step.table());
  }

  long duplicates() {
    return duplicates;
  }

  DroppedOpenRows droppedOpenRows() {
    return droppedOpenRows;
  }
}
