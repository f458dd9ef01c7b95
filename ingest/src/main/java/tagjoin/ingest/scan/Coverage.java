package tagjoin.ingest.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tagjoin.common.message.ExitCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.row.Origins;
import tagjoin.plan.result.Check;
import tagjoin.spec.CheckType;

/**
 * Proves that a file was read completely and only once. The first split's records must start where
 * the file's rows do, every other split's where the previous one's ended, and the last split's must
 * end where the file does:
 *
 * <pre>
 * splits    |0          |100        |200     250|
 * records    0 ───────── 112 ─────── 203 ─── 250     covered
 * records    0 ───────── 112   131 ─ 203 ─── 250     a gap: the second split guessed its start wrongly
 * </pre>
 */
public final class Coverage {
  private Coverage() {}

  /**
   * Orders the results by split. Throws unless each split has exactly one, with a fate for every
   * record.
   */
  public static List<SplitResult> oneForEach(List<FileSplit> splits, List<SplitResult> results) {
    Map<Integer, List<SplitResult>> bySplit =
        results.stream().collect(Collectors.groupingBy(SplitResult::split));
    List<SplitResult> ordered = new ArrayList<>();
    for (FileSplit split : splits) {
      List<SplitResult> own = bySplit.getOrDefault(split.number(), List.of());
      if (own.size() != 1) {
        throw refusal(split, "a part of it was read " + Phrases.count(own.size(), "time"));
      }
      SplitResult result = own.get(0);
      if (result.range().records() != result.fates()) {
        String records = Phrases.count(result.range().records(), "record");
        throw refusal(
            split,
            "a part of it has " + records + " but " + Phrases.count(result.fates(), "outcome"));
      }
      ordered.add(result);
    }
    return ordered;
  }

  /**
   * Whether a file's splits cover it with no gap or overlap. A split's fault is thrown only once
   * its start has proved right, because a wrong start can cause a false fault.
   *
   * @param results those of all splits, from {@link #oneForEach}
   */
  public static boolean covers(
      List<FileSplit> ofAFile, List<SplitResult> results, Origins origins) {
    RecordRange range = ofAFile.get(0).fileScan().range();
    long at = range.start();
    RangeRead last = RangeRead.EMPTY;
    for (FileSplit split : ofAFile) {
      last = results.get(split.number()).range();
      if (last.from() == RangeRead.NOWHERE) {
        continue;
      }
      if (last.from() != at) {
        return false;
      }
      if (last.fault() != null) {
        throw new TagjoinException(ExitCode.UNFIT_DATA, last.fault().at(origins));
      }
      at = last.to();
    }
    return range.end() == RecordRange.UNKNOWN ? last.reachedEnd() : at == range.end();
  }

  public static TagjoinException refusal(FileSplit split, String how) {
    return TagjoinException.broken(
        "Ingest cannot account for every record of %s: %s. Run the job again. If this happens"
            + " again, it is a bug in tagjoin.",
        split.source().name(), how);
  }

  public static Check passed(String table, int files, long records) {
    return new Check(
        CheckType.COVERAGE,
        table,
        true,
        Message.of(
            "%s read from start to end, and %s accounted for.",
            Phrases.count(files, "file"), Phrases.count(records, "record")));
  }
}
