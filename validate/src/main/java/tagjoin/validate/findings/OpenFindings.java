package tagjoin.validate.findings;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tagjoin.data.row.Origins;
import tagjoin.data.row.Row;
import tagjoin.plan.carry.CarryPlan;
import tagjoin.plan.carry.OpenIndex;
import tagjoin.storage.FormatVersion;
import tagjoin.validate.checksum.RowSum;

/** What validation found about the rows that a join with {@code carry} leaves open. */
public final class OpenFindings {
  private final RowSum withheld = new RowSum();
  private final RowSum written = new RowSum();

  /** The open rows by {@link Origins#splitNumber}, which tells their file and their age. */
  private final Map<Integer, Long> rowsBySplit = new HashMap<>();

  private long storedChecksum;
  private long expired;

  /** The rows without a partner that the output was predicted to lack, since they wait. */
  public RowSum withheld() {
    return withheld;
  }

  /** The rows that were written to {@code _open}. */
  public RowSum written() {
    return written;
  }

  /** The rows that had a key, and have now waited as long as they may. */
  public long expired() {
    return expired;
  }

  public void addExpired() {
    expired++;
  }

  /** {@code hash} is that of the row's line, from {@link OpenRowHasher}. */
  public void addWritten(Row row, long hash) {
    written.addPlaced(row);
    storedChecksum += hash;
    rowsBySplit.merge(Origins.splitNumber(row.origin()), 1L, Long::sum);
  }

  /** The open rows by the days that they have waited, the youngest first. */
  public Map<Integer, Long> byAge(Origins origins) {
    Map<Integer, Long> byAge = new TreeMap<>();
    rowsBySplit.forEach(
        (split, rows) -> byAge.merge(origins.ageOf(Origins.of(split, 0)), rows, Long::sum));
    return byAge;
  }

  public OpenIndex index(CarryPlan carry, Origins origins) {
    List<OpenIndex.Source> sources =
        rowsBySplit.keySet().stream()
            .map(split -> Origins.of(split, 0))
            .map(
                origin ->
                    new OpenIndex.Source(
                        origins.placeOf(origin).file(), carry.since(origins.ageOf(origin))))
            .distinct()
            .sorted(
                Comparator.comparing(OpenIndex.Source::since).thenComparing(OpenIndex.Source::file))
            .toList();
    return new OpenIndex(
        FormatVersion.CURRENT, written.rows(), storedChecksum, carry.columns(), sources);
  }

  void add(OpenFindings other) {
    withheld.add(other.withheld);
    written.add(other.written);
    other.rowsBySplit.forEach((split, rows) -> rowsBySplit.merge(split, rows, Long::sum));
    storedChecksum += other.storedChecksum;
    expired += other.expired;
  }
}
