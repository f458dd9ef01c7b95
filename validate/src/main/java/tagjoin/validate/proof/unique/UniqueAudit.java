package tagjoin.validate.proof.unique;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Block;
import tagjoin.data.row.Fields;
import tagjoin.data.row.MinHash;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.data.value.SortKey;
import tagjoin.plan.UniqueKeyReader;
import tagjoin.plan.UniqueStep;
import tagjoin.plan.result.DroppedRow;
import tagjoin.plan.where.RowFilter;
import tagjoin.runtime.task.ItemMapper;
import tagjoin.runtime.task.RowFile;
import tagjoin.runtime.task.Task;
import tagjoin.validate.checksum.Checksum;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.receipts.ReceiptWriter;

/**
 * Checks what {@code unique} wrote, and copies the dropped rows to their receipts. It merges each
 * reducer's sorted kept and dropped rows, and so needs no shuffle. If the kept keys rise strictly
 * and all belong to that reducer, no key is kept twice. The merge also brings each dropped row
 * beside the one that was kept for it.
 */
final class UniqueAudit implements ItemMapper.Worker<UniqueInput> {
  /** The settings of every task. */
  record Settings(
      UniqueStep step, Origins origins, int buckets, int reducers, Set<String> filesToSketch) {}

  private final Task task;
  private final Settings settings;
  private final UniqueFindings findings = new UniqueFindings();
  private final UniqueKeyReader keys;
  private final Origins origins;
  private final RowFilter filter;
  private final Predicate<Row> filterOfWaiting;
  private final ReceiptWriter receipts;
  private final SortKey keptPoint = new SortKey();
  private final SortKey droppedPoint = new SortKey();
  private final Bytes bytes = new Bytes();
  private final Row view = new Row();
  private final @Nullable MinHash[] sketchOfFile;

  UniqueAudit(Task task) {
    this.task = task;
    this.settings = task.settings(Settings.class);
    this.origins = settings.origins();
    this.filterOfWaiting = settings.step().filterOfWaiting(origins);
    this.keys = new UniqueKeyReader(settings.step(), origins);
    this.filter = new RowFilter(settings.step().filter());
    settings.filesToSketch().forEach(file -> findings.sketches.put(file, new MinHash()));
    this.sketchOfFile =
        settings.origins().files().stream().map(findings.sketches::get).toArray(MinHash[]::new);
    this.receipts =
        ReceiptWriter.dropped(
            settings.step().table(),
            settings.step().columns(),
            settings.origins(),
            task.files(),
            task.number());
  }

  @Override
  public void accept(UniqueInput input) throws IOException {
    for (RowFile file : input.before()) {
      task.readBlocks(file, Block.rowsTo(row -> add(findings.before, row)));
    }
    Row inner = new Row();
    merge(
        survivors(input.kept(), findings.kept, true),
        survivors(input.filtered(), findings.filtered, false),
        new KeyedRows(
            task,
            settings,
            input.dropped(),
            stored -> DroppedRow.row(stored, inner),
            row -> add(findings.dropped, row)));
  }

  /** Opens rows that {@code unique} kept, which must all pass {@code where} or all fail it. */
  private KeyedRows survivors(List<RowFile> files, RowSum sum, boolean passes) throws IOException {
    return new KeyedRows(
        task, settings, files, row -> row, row -> addAndCheckFilter(sum, row, passes));
  }

  private void add(RowSum sum, Row row) {
    sum.add(1, Checksum.placed(row.hash(), origins.asRead(row.origin())));
  }

  private void addAndCheckFilter(RowSum sum, Row row, boolean passes) {
    add(sum, row);
    if ((origins.ageOf(row.origin()) == 0 ? filter.passes(row) : filterOfWaiting.test(row))
        != passes) {
      findings.refuse("a row is on the wrong side of 'where'");
    }
  }

  private void merge(KeyedRows kept, KeyedRows filtered, KeyedRows dropped) throws IOException {
    Bytes lastBytes = new Bytes();
    Row lastKey = new Row();
    int lastBucket = -1;
    while (!kept.hasEnded() || !filtered.hasEnded()) {
      KeyedRows head =
          filtered.hasEnded() || kept.compareTo(filtered.bucket(), filtered.key()) < 0
              ? kept
              : filtered;
      if (lastBucket < 0) {
        findings.reducers.add(head.bucket() % settings.reducers());
      } else if (head.compareTo(lastBucket, lastKey) <= 0
          || (head.bucket() - lastBucket) % settings.reducers() != 0) {
        findings.refuse("a key is kept twice, or is out of its place");
      }
      lastBucket = head.bucket();
      lastKey.copy(head.key(), lastBytes);
      sketch(lastKey, head.row());
      checkKey(head, dropped);
      head.next();
    }
    if (!dropped.hasEnded() || dropped.keyless() > 0) {
      findings.refuse("a row is dropped though none with its key is kept");
    }
    while (!dropped.hasEnded()) {
      dropped.next();
    }
    findings.withoutKey += kept.withoutKey();
  }

  /** Checks the rows that were dropped for the key at which {@code kept} stands. */
  private void checkKey(KeyedRows kept, KeyedRows dropped) throws IOException {
    long origin = kept.row().origin();
    int oldest = origins.ageOf(origins.asRead(origin));
    for (boolean first = true;
        dropped.bucket() == kept.bucket() && dropped.key().hasTheBytesOf(kept.key());
        dropped.next(), first = false) {
      if (first) {
        // An open row that was sent again unchanged stays, and is as late as that copy.
        boolean resent = origins.isBrought(origin) && keys.areIdentical(dropped.row(), kept.row());
        keys.lateness(kept.row(), keptPoint);
        if (resent && keptPoint.isBefore(keys.lateness(dropped.row(), droppedPoint))) {
          keptPoint.set(droppedPoint);
        }
      }
      oldest = Math.max(oldest, origins.ageOf(dropped.row().origin()));
      checkDropped(kept.key(), dropped.stored(), dropped.row(), kept.row());
      sketch(kept.key(), dropped.row());
    }
    if (origins.ageOf(origin) != oldest) {
      findings.refuse("a row that it kept has not waited as long as the oldest row of its key");
    }
  }

  private void sketch(Row key, Row row) {
    MinHash ofItsFile = sketchOfFile[origins.fileOf(row.origin())];
    if (ofItsFile != null && !origins.isBrought(row.origin())) {
      ofItsFile.add(key.hash());
    }
  }

  private void checkDropped(Row key, Row stored, Row dropped, Row kept) throws IOException {
    boolean identical = keys.areIdentical(dropped, kept);
    boolean comesFirst =
        origins.isBrought(kept.origin()) || origins.asRead(kept.origin()) < dropped.origin();
    boolean superseded =
        keys.lateness(dropped, droppedPoint).isBefore(keptPoint)
            || (droppedPoint.isAt(keptPoint) && identical && comesFirst);
    if (!superseded) {
      findings.refuse("a row that it kept is not the latest");
    } else if (!identical && keys.isInDoubt(key)) {
      findings.refuse("it chose between rows whose key is partly null");
    } else if (identical != DroppedRow.isDuplicate(stored)
        || DroppedRow.keptAt(stored) != kept.origin()) {
      findings.refuse("a dropped row has the wrong reason, or names the wrong row");
    }
    findings.duplicates += identical ? 1 : 0;
    if (origins.isBrought(dropped.origin())) {
      findings.open = findings.open.plusOne(identical);
    }
    bytes.clear();
    Fields.add(bytes, origins.placeOf(kept.origin()).toString());
    dropped.copyTo(bytes);
    receipts.add(identical ? "duplicate" : "superseded", view.view(bytes, dropped.origin()));
  }

  @Override
  public UniqueFindings finish() throws IOException {
    receipts.close();
    return findings;
  }
}
