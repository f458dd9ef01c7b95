package tagjoin.ingest.parquet;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tagjoin.data.column.BatchSink;
import tagjoin.data.column.ColumnBatch;
import tagjoin.formats.parquet.ParquetRange;
import tagjoin.formats.parquet.read.ParquetBatches.Rows;
import tagjoin.ingest.columnar.BatchRecords;
import tagjoin.ingest.scan.RecordRouter;
import tagjoin.ingest.scan.TableScan;
import tagjoin.ingest.source.SourceFile;

/**
 * Hands one split's records to the {@link RecordRouter}. If they may stay in place, it only checks
 * and counts them, up to the first batch that may have a record to reject. It copies the rest.
 */
final class ParquetRecords implements BatchSink {
  private final RecordRouter router;
  private final BatchRecords copies;
  private boolean staysInPlace;
  private long records;
  private long inPlace;
  private long bytesInPlace;

  ParquetRecords(RecordRouter router, @Nullable UnreadColumns unread, boolean mayStayInPlace) {
    this.router = router;
    this.copies = new BatchRecords(router, unread == null ? hash -> {} : unread::noteRow);
    this.staysInPlace = mayStayInPlace;
  }

  @Override
  public void accept(ColumnBatch batch) throws IOException {
    staysInPlace &= !batch.mayHaveMismatches();
    if (staysInPlace) {
      leaveInPlace(batch);
      copies.hash(batch);
    } else {
      records += batch.rows();
      copies.accept(batch);
    }
  }

  /** Counts records that need no digest, and that come before any that are copied. */
  void leaveInPlace(ColumnBatch batch) throws IOException {
    router.heartbeat();
    records += batch.rows();
    inPlace += batch.rows();
    bytesInPlace += batch.bytes() + (long) batch.rows() * Integer.BYTES;
  }

  long count() {
    return records;
  }

  /** Ends the split, whose records were {@code own} of all {@code fileRows}. */
  void finish(SourceFile file, Rows own, long fileRows) {
    if (inPlace > 0) {
      List<Integer> columns =
          router.shape().fields().stream().map(TableScan.Field::position).toList();
      Rows rows = new Rows(own.from(), own.from() + inPlace, own.firstOrigin());
      long offset = (long) ((double) file.bytes() * own.from() / fileRows);
      router.leaveInPlace(
          new ParquetRange(file.input().path(), file.name(), columns, rows, offset, bytesInPlace));
    }
  }
}
