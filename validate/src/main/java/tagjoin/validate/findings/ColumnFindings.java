package tagjoin.validate.findings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tagjoin.core.job.How;
import tagjoin.core.job.Side;
import tagjoin.validate.reason.Reason;

/** What validation found in one compared column. Each task fills one, and they add up. */
public final class ColumnFindings {
  /** Which of a side's numbers a sum has. */
  public enum Cells {
    ALL,
    UNMATCHED,
    DIFFERENT,
    TOLERATED
  }

  private final Map<String, Long> reasons = new HashMap<>();

  /** By the way to compare under which they would be the same. */
  private final Map<String, Long> cures = new HashMap<>();

  private final Map<String, ExactSum> sums = new HashMap<>();
  private long tolerated;
  private long notNumbers;

  /** The cells that differ. */
  public long different() {
    return reasons.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The commonest first. */
  public List<Map.Entry<String, Long>> reasons() {
    return reasons.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .toList();
  }

  public long differentBy(Reason reason) {
    return reasons.getOrDefault(reason.toString(), 0L);
  }

  public Map<How, Long> cures() {
    return cures.keySet().stream()
        .collect(Collectors.toMap(how -> How.parse(how).orElseThrow(), cures::get));
  }

  public long tolerated() {
    return tolerated;
  }

  /** In a column of numbers, the cells of both sides that are neither null nor in the sums. */
  public long notNumbers() {
    return notNumbers;
  }

  public ExactSum sum(Side side, Cells cells) {
    return sums.computeIfAbsent(side.name() + cells, unseen -> new ExactSum());
  }

  public void addDifferent(String reason, @Nullable How cure) {
    reasons.merge(reason, 1L, Long::sum);
    if (cure != null) {
      cures.merge(cure.toString(), 1L, Long::sum);
    }
  }

  public void addTolerated() {
    tolerated++;
  }

  public void addNotANumber() {
    notNumbers++;
  }

  void add(ColumnFindings other) {
    other.reasons.forEach((reason, cells) -> reasons.merge(reason, cells, Long::sum));
    other.cures.forEach((cure, cells) -> cures.merge(cure, cells, Long::sum));
    other.sums.forEach(
        (name, sum) -> sums.computeIfAbsent(name, unseen -> new ExactSum()).add(sum));
    tolerated += other.tolerated;
    notNumbers += other.notNumbers;
  }
}
