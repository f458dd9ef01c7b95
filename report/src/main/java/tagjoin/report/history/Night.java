package tagjoin.report.history;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tagjoin.report.Report;

/**
 * One run of a job, known by its report. Each metric is empty if the report lacks it.
 *
 * @param day null for a job whose output has no date
 */
public record Night(@Nullable LocalDate day, Report report) {
  public String name() {
    return day == null ? "the output that this one replaces" : day.toString();
  }

  public Optional<Long> read(String table) {
    return Optional.ofNullable(report.tables().get(table)).map(Report.Table::records);
  }

  /**
   * Returns the percentage of left rows that found a partner in the join with {@code table}. A row
   * that has missed on an earlier night, and misses again, is not counted again.
   */
  public Optional<Double> matched(String table) {
    return report.joins().stream()
        .filter(join -> join.table().equals(table) && tried(join) > 0)
        .map(join -> 100.0 * join.left().matched() / tried(join))
        .findFirst();
  }

  private static long tried(Report.Join join) {
    Report.Waiting left = join.carry() == null ? null : join.carry().ofLeft();
    return join.left().rows()
        - (left == null
            ? 0
            : left.open() - left.openNew() + Math.min(left.expired(), left.brought()));
  }

  public Optional<Long> open() {
    return report.carry().map(Report.Carry::open);
  }

  public List<Report.Input> files(String table) {
    return Optional.ofNullable(report.tables().get(table))
        .map(Report.Table::inputs)
        .orElse(List.of());
  }

  public boolean accepted(String check) {
    return report.accepted().contains(check);
  }
}
