package tagjoin.ingest.columnar;

import java.io.IOException;
import java.util.function.LongConsumer;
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

  /** {@code hashes} gets the hash of each record too. */
  public BatchRecords(RecordRouter router, LongConsumer hashes) {
    this.router = router;
    this.hashes = hashes;
  }

  @Override
  public void accept(ColumnBatch batch) throws IOException {
    boolean mayHaveMismatches = batch.mayHaveMismatches();
    router.heartbeat();
    assembly.start(batch);
    while (assembly.next(record)) {
      Row digested = digest();
      if (!mayHaveMismatches || !UnfitValues.rejects(record, batch, router)) {
        router.accept(record, digested, written);
      }
    }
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
