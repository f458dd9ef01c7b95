package tagjoin.plan.result;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.row.Row;
import tagjoin.data.type.Column;

/**
 * One table after ingest. Each record read is a row, rejected, blank, skipped or filtered.
 *
 * @param read the records, counted by their readers and apart from their fates
 * @param filteredTable its rows, after {@code where} unless that has to wait for {@code unique}
 * @param rejected rows of two fields: the reason, and the record's text
 * @param rejectedLines the lines that the rejected records span
 * @param rejectedChecksum the sum of {@link #checksumOf} the rejected records
 * @param typeMismatches the values that do not fit their type, with the column in place of the
 *     reason
 * @param skipped the footer's lines, and the rows that {@code skip_rows} dropped
 * @param skippedFiles what a folder or glob held that was not read, each with the reason
 * @param checks those that only ingest can make
 */
public record IngestedTable(
    List<Column> columns,
    long read,
    FilteredTable filteredTable,
    StoredRows rejected,
    long rejectedLines,
    long rejectedChecksum,
    long blank,
    long skipped,
    List<RejectCause> causes,
    List<RejectCause> typeMismatches,
    List<FileGroup> forms,
    List<FileRead> inputs,
    List<String> skippedFiles,
    List<Check> checks) {
  public StoredRows rows() {
    return filteredTable.rows();
  }

  /**
   * One of the table's files.
   *
   * @param rows how many came from it, before {@code unique} and {@code where}
   * @param digest of its unpacked content; null for a Parquet file whose values never became text
   * @param records null if no check compares the table's files
   * @param sketch null then too, or if the records are few
   * @param guessable whether the records are so short that a digest could give them away
   * @param partitions the values of the folders called NAME=VALUE that it lies in
   */
  public record FileRead(
      String name,
      long bytes,
      long rows,
      @Nullable String digest,
      @Nullable RecordsDigest records,
      @Nullable RecordsSketch sketch,
      boolean guessable,
      Map<String, String> partitions) {
    /** Smaller files may share most of their rows by chance. */
    public static final int ROWS_TO_COMPARE = 100;
  }

  /** Why some records were rejected, and the first few of them. */
  public record RejectCause(String reason, long count, List<Reject> first) {}

  /**
   * A rejected record.
   *
   * @param fix the setting under which it would be a row, if one is known
   */
  public record Reject(long origin, Message problem, @Nullable Message fix) {}

  /** Files that were found to have the same dialect, such as "comma, UTF-8, header on line 1". */
  public record FileGroup(String form, int files, String first) {
    @Override
    public String toString() {
      return first + (files > 1 ? " and " + Phrases.number(files - 1) + " more" : "") + ": " + form;
    }
  }

  /** Hashes a rejected record's reason, text and place. */
  public static long checksumOf(Row rejected) {
    return ByteHash.of(rejected.hash(), rejected.origin());
  }
}
