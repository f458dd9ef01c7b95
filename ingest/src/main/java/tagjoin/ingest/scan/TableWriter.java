package tagjoin.ingest.scan;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import tagjoin.data.bytes.Bytes;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.row.RowWriter;
import tagjoin.plan.result.FilteringWriter;
import tagjoin.plan.result.IngestedTable;
import tagjoin.plan.result.IngestedTable.Reject;
import tagjoin.plan.result.IngestedTable.RejectCause;
import tagjoin.plan.where.Filter;

/** Writes one task's rows and rejected records for one {@link TableScan}. */
public final class TableWriter {
  /**
   * What the task wrote. {@code counts} covers the kept and filtered rows; the components after it
   * describe the rejected records.
   */
  public record Written(
      int scan,
      FilteringWriter.Counts counts,
      long lines,
      long checksum,
      List<RejectCause> causes,
      List<RejectCause> mismatches) {}

  private final int scan;
  private final FilteringWriter rows;
  private final RowWriter rejected;
  private final Rejects rejects = new Rejects();
  private final Rejects mismatches = new Rejects();
  private long rejectedLines;
  private long checksum;

  /** {@code writerIn} gives a writer for a folder. */
  public TableWriter(int scan, Filter filter, Function<String, ? extends RowWriter> writerIn) {
    this.scan = scan;
    this.rows = new FilteringWriter(filter, folder(scan), writerIn);
    this.rejected = writerIn.apply(rejectedFolder(scan));
  }

  public static String folder(int scan) {
    return "table-" + scan;
  }

  public static String rejectedFolder(int scan) {
    return folder(scan) + "/rejected";
  }

  void keep(Row row) throws IOException {
    rows.add(row);
  }

  /** {@code text} adds the record as written to a row, as one field. */
  void reject(
      String reason, long origin, long lines, Consumer<Bytes> text, Supplier<Reject> explained)
      throws IOException {
    Bytes fields = new Bytes();
    Fields.add(fields, reason);
    text.accept(fields);
    Row row = new Row().view(fields, origin);
    rejected.accept(row);
    checksum += IngestedTable.checksumOf(row);
    rejects.add(reason, explained);
    rejectedLines += lines;
  }

  /** Notes each value for which a record is rejected, so that all failing columns can be named. */
  void noteMismatch(String column, Supplier<Reject> explained) {
    mismatches.add(column, explained);
  }

  public Written close() throws IOException {
    rejected.close();
    return new Written(
        scan, rows.close(), rejectedLines, checksum, rejects.causes(), mismatches.causes());
  }
}
