package tagjoin.core.result;

import java.util.List;
import tagjoin.core.message.Message;
import tagjoin.core.message.Words;
import tagjoin.core.type.Column;

/**
 * One table after ingest. Each record read is a row, rejected, blank or skipped.
 *
 * @param rejected rows of two fields: the reason, and the record's text
 * @param rejectedLines the lines that the rejected records span
 * @param skipped the rows that {@code skip_rows} dropped
 * @param skippedFiles what a folder or glob held that was not read, each with the reason
 */
public record IngestedTable(
    List<Column> columns,
    StoredRows rows,
    StoredRows rejected,
    long rejectedLines,
    long blank,
    long skipped,
    List<RejectCause> causes,
    List<FileGroup> forms,
    List<String> skippedFiles) {
  /** Why some records were rejected, and the first few of them. */
  public record RejectCause(String reason, long count, List<Reject> first) {}

  /** A rejected record. */
  public record Reject(long origin, Message problem) {}

  /** Files that were found to have the same form, such as "comma, UTF-8, header on line 1". */
  public record FileGroup(String form, int files, String first) {
    @Override
    public String toString() {
      return first + (files > 1 ? " and " + Words.number(files - 1) + " more" : "") + ": " + form;
    }
  }

  public long recordsRead() {
    return rows.count() + rejected.count() + blank + skipped;
  }
}
