package tagjoin.validate.findings;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tagjoin.validate.diagnose.Reason;

/**
 * What validation found on one side of a join. Each task fills one, and the driver adds them up.
 */
public final class SideFindings {
  private long matched;
  private long open;
  private final Map<Reason, Long> reasons = new HashMap<>();
  private final Map<String, SuggestedFix> fixes = new HashMap<>();
  private final TopKeys unmatchedKeys = new TopKeys();
  private final TopKeys unreadableKeys = new TopKeys();
  private final TopKeys repeatedKeys = new TopKeys();
  private final Map<String, UnreadableValues> unreadableValues = new HashMap<>();
  private long notSearched;
  private long repeatedKeyCount;
  private long addedRows;

  public long rows() {
    return matched + unmatched() + open;
  }

  /** The rows without a partner that wait. They do not count as unmatched. */
  public long open() {
    return open;
  }

  public long matched() {
    return matched;
  }

  public long unmatched() {
    return reasons.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Only the reasons that occur, in their order. */
  public Map<Reason, Long> reasons() {
    Map<Reason, Long> occurring = new TreeMap<>(reasons);
    occurring.values().removeIf(rows -> rows == 0);
    return occurring;
  }

  /** Returns the kinds of near miss, the one with the most rows first. */
  public List<SuggestedFix> fixes() {
    return fixes.values().stream()
        .sorted(
            Comparator.comparingLong(SuggestedFix::rows)
                .reversed()
                .thenComparingLong(SuggestedFix::first))
        .toList();
  }

  public TopKeys unmatchedKeys() {
    return unmatchedKeys;
  }

  /** The first rows whose key is no number or date. */
  public TopKeys unreadableKeys() {
    return unreadableKeys;
  }

  /** By column, and within one with the most rows first. */
  public List<UnreadableValues> unreadableValues() {
    return unreadableValues.values().stream()
        .sorted(
            Comparator.comparingInt(UnreadableValues::column)
                .thenComparingLong(values -> -values.rows())
                .thenComparingLong(UnreadableValues::first))
        .toList();
  }

  /** How many rows are called absent although no near miss was looked for. */
  public long notSearched() {
    return notSearched;
  }

  public TopKeys repeatedKeys() {
    return repeatedKeys;
  }

  public long repeatedKeyCount() {
    return repeatedKeyCount;
  }

  /** How many more pairs there are than if each key had only one row on this side. */
  public long addedRows() {
    return addedRows;
  }

  public void addMatched(long rows) {
    matched += rows;
  }

  public void addUnmatched(Reason reason, long rows) {
    if (rows > 0) {
      reasons.merge(reason, rows, Long::sum);
    }
  }

  /** Takes an open row out of the unmatched ones, among which its key was counted. */
  public void moveToOpen(Reason reason) {
    reasons.merge(reason, -1L, Long::sum);
    open++;
  }

  public void addFix(SuggestedFix fix) {
    fixes.merge(fix.example().kind(), fix, SuggestedFix::plus);
  }

  public void addUnreadable(UnreadableValues values) {
    unreadableValues.merge(values.kind(), values, UnreadableValues::plus);
  }

  public void addNotSearched(long rows) {
    notSearched += rows;
  }

  public void addRepeatedKey(long added) {
    repeatedKeyCount++;
    addedRows += added;
  }

  void add(SideFindings other) {
    matched += other.matched;
    open += other.open;
    other.reasons.forEach((reason, rows) -> reasons.merge(reason, rows, Long::sum));
    other.fixes.values().forEach(this::addFix);
    unmatchedKeys.addAll(other.unmatchedKeys);
    unreadableKeys.addAll(other.unreadableKeys);
    repeatedKeys.addAll(other.repeatedKeys);
    other.unreadableValues.values().forEach(this::addUnreadable);
    notSearched += other.notSearched;
    repeatedKeyCount += other.repeatedKeyCount;
    addedRows += other.addedRows;
  }
}
