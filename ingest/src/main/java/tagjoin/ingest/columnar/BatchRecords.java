package tagjoin.ingest.columnar;

import java.io.IOException;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.column.BatchSink;
import tagjoin.data.column.ColumnBatch;
import tagjoin.data.column.RowAssembly;
import tagjoin.data.row.Row;
import tagjoin.ingest.scan.RecordRouter;

/**
 * Turns batches into records, adds each to its file's digest, and hands it to the {@link
 * RecordRouter}.
 */
public final class BatchRecords implements BatchSink {
  private final RecordRouter router;
  private final LongConsumer hashes;
  private final RowAssembly assembly = new RowAssembly();
  private final Row record = new Row();
  private final RecordRouter.Written written = UnfitValues.asWritten(record);

  public BatchRecords(RecordRouter router) {
    this(router, hash -> {});
  }

  /** {@code hashes} gets the hash of each record too. */
  public BatchRecords(RecordRouter router, LongConsumer hashes) {
    this.router = router;
    this.hashes = hashes;
  }

  @Override
  public void accept(ColumnBatch batch) throws IOException {
    int unused = acceptAllBut(batch, origin -> false);
  }

  /**
   * Passes over the rows with some origins, which are no records. Returns how many others there
   * were.
   */
  public int acceptAllBut(ColumnBatch batch, LongPredicate leftOut) throws IOException {
    boolean mayHaveMismatches = batch.mayHaveMismatches();
    int count = batch.rows();
    router.heartbeat();
    assembly.start(batch);
    while (assembly.next(record)) {
      if (leftOut.test(record.origin())) {
        count--;
        continue;
      }
      Row digested = digest();
      if (!mayHaveMismatches || !UnfitValues.rejects(record, batch, router)) {
        router.accept(record, digested, written);
      }
    }
    return count;
  }

  /** Takes a record that was read by itself, with values that all fit their types. */
  public void accept(Bytes fields, long origin) throws IOException {
    record.view(fields, origin);
    router.accept(record, digest(), written);
  }

  /** Only hashes the records, for those that stay in their file. */
  public void hash(ColumnBatch batch) {
    assembly.start(batch);
    while (assembly.next(record)) {
      router.hash(digest());
    }
  }

  private Row digest() {
    Row digested = router.forDigests(record);
    long hash = digested.hash();
    router.content().add(hash);
    hashes.accept(hash);
    return digested;
  }
}
