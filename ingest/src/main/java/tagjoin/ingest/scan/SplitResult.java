package tagjoin.ingest.scan;

import java.util.List;
import tagjoin.ingest.footer.FooterFindings;
import tagjoin.plan.result.RecordMessage;

/**
 * What a task tells of one chunk: the format's word on what it read, and the intake's on the fates.
 * Its rows include those that {@code where} then filters.
 */
public record SplitResult(
    int split,
    RangeRead range,
    long rows,
    long rejected,
    long blank,
    long skipped,
    ContentHash content,
    RecordsHash records,
    FooterFindings footer,
    List<RecordMessage> warnings) {
  long fates() {
    return rows + rejected + blank + skipped;
  }
}
