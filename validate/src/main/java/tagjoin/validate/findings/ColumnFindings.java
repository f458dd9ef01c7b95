package tagjoin.validate.findings;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tagjoin.data.key.How;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.CellReasons;
import tagjoin.validate.diagnose.Marks;
import tagjoin.validate.diagnose.Reason;

/**
 * What validation found in one compared column. Each task fills one, and the driver adds them up.
 */
public final class ColumnFindings {
  /** Which of a side's numbers a sum has. */
  public enum Cells {
    ALL,
    /** Those that the short proof finds on both sides. It sums them only on the left. */
    UNCHANGED,
    UNMATCHED,
    /** Those in a match of several rows. */
    NOT_COMPARED,
    DIFFERENT,
    TOLERATED
  }

  private final Map<String, Long> reasons = new HashMap<>();

  /** The differing cells, by the comparison under which they would be equal. */
  private final Map<String, Long> fixes = new HashMap<>();

  /** By {@link Marks#code}. */
  private final Map<Integer, Long> marks = new HashMap<>();

  private final Map<String, ExactSum> sums = new HashMap<>();
  private long tolerated;
  private long notNumbers;
  private long unchangedNotNumbers;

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

  public Map<How, Long> fixes() {
    return fixes.keySet().stream()
        .collect(Collectors.toMap(how -> How.parse(how).orElseThrow(), fixes::get));
  }

  /** How many differing cells would be numbers under some other marks. */
  public Map<Marks, Long> marks() {
    Map<Marks, Long> all = new LinkedHashMap<>();
    new TreeMap<>(marks).forEach((code, cells) -> all.put(Marks.ofCode(code), cells));
    return all;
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

  public void addDifferent(CellReasons.Why why) {
    reasons.merge(why.reason(), 1L, Long::sum);
    Optional.ofNullable(why.fix()).ifPresent(how -> fixes.merge(how.toString(), 1L, Long::sum));
    Optional.ofNullable(why.marks()).ifPresent(own -> marks.merge(own.code(), 1L, Long::sum));
  }

  public void addTolerated() {
    tolerated++;
  }

  public void addNotANumber(Cells cells) {
    notNumbers += cells == Cells.ALL ? 1 : 0;
    unchangedNotNumbers += cells == Cells.UNCHANGED ? 1 : 0;
  }

  /** Adds the unchanged cells to both sides' totals, once they are proved to be on both. */
  public void addUnchanged() {
    Side.BOTH.forEach(side -> sum(side, Cells.ALL).add(sum(Side.LEFT, Cells.UNCHANGED)));
    notNumbers += 2 * unchangedNotNumbers;
  }

  void add(ColumnFindings other) {
    other.reasons.forEach((reason, cells) -> reasons.merge(reason, cells, Long::sum));
    other.fixes.forEach((how, cells) -> fixes.merge(how, cells, Long::sum));
    other.marks.forEach((code, cells) -> marks.merge(code, cells, Long::sum));
    other.sums.forEach(
        (name, sum) -> sums.computeIfAbsent(name, unseen -> new ExactSum()).add(sum));
    tolerated += other.tolerated;
    notNumbers += other.notNumbers;
    unchangedNotNumbers += other.unchangedNotNumbers;
  }
}
