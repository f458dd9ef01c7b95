package tagjoin.ingest.scan;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tagjoin.formats.parquet.ParquetRange;
import tagjoin.ingest.footer.FooterFindings;
import tagjoin.plan.result.RecordMessage;
import tagjoin.plan.where.Filter;

/**
 * A task's result for one split: what the format read, and the fates that {@link RecordRouter}
 * counted. {@code rows} includes the rows that {@code where} then filters out.
 *
 * @param keptText whether a binary cell had to keep the text that it was parsed from
 * @param inPlace those of its rows that were not copied; null if all were
 * @param signs those of the values of "negative_if" that some row has
 */
public record SplitResult(
    int split,
    RangeRead range,
    long rows,
    long rejected,
    long blank,
    long skipped,
    boolean keptText,
    @Nullable ParquetRange inPlace,
    ContentHash content,
    RecordsHash records,
    FooterFindings footer,
    Set<Filter.Listed> signs,
    List<RecordMessage> warnings) {
  long fates() {
    return rows + rejected + blank + skipped;
  }
}
