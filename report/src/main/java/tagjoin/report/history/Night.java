package tagjoin.report.history;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tagjoin.report.Report;

/**
 * A run, known by its report. Each figure is empty if the report lacks it.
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

  /** The share of the left that the join with a table matched, in percent. */
  public Optional<Double> matched(String table) {
    return report.joins().stream()
        .filter(join -> join.table().equals(table) && join.left().rows() > 0)
        .map(join -> 100.0 * join.left().matched() / join.left().rows())
        .findFirst();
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
