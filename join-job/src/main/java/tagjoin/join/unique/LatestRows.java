package tagjoin.join.unique;

import java.io.IOException;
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
import tagjoin.runtime.sort.KeySorter;
import tagjoin.runtime.sort.SortEntry;
import tagjoin.spec.KeyNulls;

/**
 * Keeps one row of each key. It sorts a key's rows from the latest to the earliest, with ties in
 * input order, keeps the first, and stores the others as dropped.
 */
final class LatestRows implements KeySorter.Sink {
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
  }

  void add(Row row) throws IOException {
    Row key = versions.keyOf(row);
    if (key == null) {
      keptRows.add(row);
    } else {
      sorter.add(key, versions.lateness(row, sortKey).reverse(), 0, row);
    }
  }

  void endBucket() throws IOException {
    sorter.drainTo(this);
  }

  @Override
  public void accept(SortEntry entry) throws IOException {
    Row row = entry.row();
    if (!hasKept) {
      hasKept = true;
      lastOrigin = row.origin();
      keptSortKey.set(entry.point());
      keptRows.add(kept.copy(row, keptBytes));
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
  }

  @Override
  public void endKey(Row key) {
    hasKept = false;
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
    if (lastOfItsFile && versions.lacksAnOrder(row.origin(), kept.origin())) {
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
}
