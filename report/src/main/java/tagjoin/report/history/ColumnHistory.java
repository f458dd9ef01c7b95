package tagjoin.report.history;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.data.text.Texts;
import tagjoin.plan.result.Check;
import tagjoin.report.Report;
import tagjoin.spec.CheckType;
import tagjoin.spec.JobFingerprints;
import tagjoin.spec.JobSpec;
import tagjoin.validate.check.Verdict;

/**
 * The {@code output.columns} check, which detects schema drift. While the job stays the same, a
 * column that is gone or has changed its type blocks the run, and a new one only warns.
 */
final class ColumnHistory {

  private ColumnHistory() {}

  static Verdict check(JobSpec job, Optional<Night> before, Night tonight) {
    if (before.isEmpty()) {
      return new Verdict(
          List.of(
              Check.notChecked(CheckType.COLUMNS, CheckType.OUTPUT, "there is no earlier output")),
          List.of());
    }
    Night last = before.get();
    Map<String, Typed> old = columnsOf(last);
    Map<String, Typed> now = columnsOf(tonight);
    List<String> changes = new ArrayList<>();
    old.forEach(
        (key, column) -> {
          Typed own = now.get(key);
          if (own == null) {
            changes.add("'" + column.name() + "' is gone");
          } else if (column.type() != null && !column.type().equals(own.type())) {
            changes.add("'" + column.name() + "' is " + own.type() + " and was " + column.type());
          }
        });
    String added =
        Phrases.some(
            now.entrySet().stream()
                .filter(column -> !old.containsKey(column.getKey()))
                .map(column -> "'" + column.getValue().name() + "'")
                .toList());
    if (!hasSameLayout(job, last.report())) {
      return new Verdict(
          List.of(Check.notChecked(CheckType.COLUMNS, CheckType.OUTPUT, "the job has changed")),
          changes.isEmpty() || job.dated() == null
              ? List.of()
              : List.of(
                  Message.of(
                      "The job has changed since %s, and so have its columns: %s.",
                      last.name(), Phrases.some(changes))));
    }
    if (!changes.isEmpty()) {
      Message found =
          Message.of(
              "The output's columns differ from those of %s, though the job is the same: %s%s."
                  + " Queries of the table may break. Ask the sender about the change, or name the"
                  + " columns in 'select'.",
              last.name(), Phrases.some(changes), added.isEmpty() ? "" : "; it now has " + added);
      return new Verdict(
          List.of(HistoryChecker.failed(CheckType.COLUMNS, CheckType.OUTPUT, found)), List.of());
    }
    return new Verdict(
        List.of(
            new Check(
                CheckType.COLUMNS,
                CheckType.OUTPUT,
                true,
                Message.of("Every column of %s is there.", last.name()))),
        added.isEmpty()
            ? List.of()
            : List.of(
                Message.of(
                    "The output has %s, which %s did not have. If a table, as in Hive, reads these"
                        + " outputs, update its columns.",
                    added, last.name())));
  }

  /**
   * Whether the job's settings for the columns are those of the last run. A report of format 1 does
   * not record them. In that case, a job that lists its columns one by one counts as changed, since
   * nothing else could have changed them.
   */
  private static boolean hasSameLayout(JobSpec job, Report last) {
    String layout = requireNonNull(last.output()).layout();
    return layout != null
        ? layout.equals(JobFingerprints.ofLayout(job))
        : job.output().select().isEmpty()
            || job.output().select().stream()
                .anyMatch(selection -> selection.column().endsWith("*"));
  }

  private record Typed(String name, @Nullable String type) {}

  /** Returns the columns by caseless name, since query engines ignore a column's case. */
  private static Map<String, Typed> columnsOf(Night night) {
    Report.Output output = requireNonNull(night.report().output());
    List<String> types = output.types();
    Map<String, Typed> columns = new LinkedHashMap<>();
    for (int i = 0; i < output.columns().size(); i++) {
      columns.put(
          Texts.caseless(output.columns().get(i)),
          new Typed(output.columns().get(i), types == null ? null : types.get(i)));
    }
    return columns;
  }
}
