package tagjoin.report.history;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.RecordsDigest;
import tagjoin.report.Report;
import tagjoin.spec.Allowance;
import tagjoin.spec.CheckType;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.spec.TableSpec;
import tagjoin.validate.check.KnownFiles;
import tagjoin.validate.check.Verdict;

/**
 * Runs the checks that compare tonight with earlier nights: {@code repeated_files}, {@code fresh},
 * {@code max_change}, {@code match_rate} and {@code output.columns}. It reads only reports, never
 * data. The pipeline calls it before publishing.
 */
public final class HistoryChecker {
  private static final Allowance WARNED_CHANGE = new Allowance(BigDecimal.valueOf(40), true);

  /** A table with fewer records gets no warning, since a few rows make a large percentage. */
  private static final int WARNED_FROM_ROWS = 100;

  /** A match rate this many percentage points below its baseline gets a warning. */
  private static final int WARNED_FALL = 10;

  private static final int NIGHTS_OF_FILES = 7;

  private final JobSpec job;
  private final History history;
  private final Night tonight;
  private final List<Check> checks = new ArrayList<>();
  private final List<Message> warnings = new ArrayList<>();

  private HistoryChecker(JobSpec job, History history, Night tonight) {
    this.job = job;
    this.history = history;
    this.tonight = tonight;
  }

  public static Verdict check(JobSpec job, History history, Report report) {
    DatedPath dated = job.dated();
    Night tonight = new Night(dated == null ? null : dated.day(), report);
    HistoryChecker checker = new HistoryChecker(job, history, tonight);
    for (TableSpec table : job.tables()) {
      checker.warnIfItHasNoNights(table);
      checker.repeatedFiles(table);
      checker.warnIfCarriedAgain(table);
      checker.fresh(table);
      checker.maxChange(table);
    }
    // A run that stopped before its joins has only its tables to compare.
    Verdict columns = Verdict.NONE;
    if (report.output() != null) {
      job.joins().forEach(join -> checker.matchRate(join.table()));
      columns = ColumnHistory.check(job, history.recent().stream().findFirst(), tonight);
    }
    Verdict all =
        new Verdict(checker.checks, checker.warnings)
            .plus(columns)
            .plus(new Verdict(List.of(), history.warnings()));
    return Verdict.alerting(all.checks(), all.warnings());
  }

  /**
   * Warns if a job has parameters and asks for a history check, but no parameter was recognized as
   * the date in its output's path. Its author probably meant one of them to be.
   */
  private void warnIfItHasNoNights(TableSpec table) {
    if (job.dated() == null
        && !job.params().isEmpty()
        && history.recent().isEmpty()
        && (table.checks().maxChange() != null || table.checks().fresh() != null)) {
      warnings.add(
          Message.of(
              "'%s' cannot be compared with earlier runs, since the output's path does not have"
                  + " exactly one parameter that is a date with the year first, such as 2026-01-31"
                  + " or 2026/01/31.",
              table.name()));
    }
  }

  /** Under {@code carry} each row is published once, unless two nights read it. */
  private void warnIfCarriedAgain(TableSpec table) {
    if (!job.carries()
        || !table.name().equals(job.from())
        || !table.whereWithoutParams().equals(table.conditions())) {
      return;
    }
    for (Night night : history.recent().stream().limit(1).toList()) {
      Set<Report.Input> earlier = comparable(night, table).collect(Collectors.toSet());
      comparable(tonight, table)
          .filter(earlier::contains)
          .findFirst()
          .ifPresent(
              file ->
                  warnings.add(
                      Message.of(
                          "%s is the very file that %s read, so its rows are published or left open"
                              + " once more. Put the date in the path of '%s'.",
                          file.path(), night.name(), table.name())));
    }
  }

  private void maxChange(TableSpec table) {
    Baseline baseline =
        Baseline.of(
                history,
                tonight.day(),
                CheckType.MAX_CHANGE.nameFor(table.name()),
                night -> night.read(table.name()))
            .orElse(null);
    if (baseline == null) {
      checks.add(
          Check.notChecked(CheckType.MAX_CHANGE, table.name(), "there are too few earlier runs"));
      return;
    }
    long read = tonight.read(table.name()).orElseThrow();
    long normal = Math.round(baseline.value());
    long change = Math.abs(read - normal);
    String percent = String.format(Locale.ROOT, "%.1f%%", 100.0 * change / normal);
    String than = percent + (read < normal ? " fewer than" : " more than");
    Message found =
        Message.of(
            "'%s' has %s, %s the baseline of %,d (%s)",
            table.name(),
            Phrases.count(read, "record"),
            change == 0 ? "equal to" : normal == 0 ? "against" : than,
            normal,
            baseline.basis());
    Allowance declared = table.checks().maxChange();
    if (declared != null && !declared.allows(change, normal)) {
      checks.add(
          failed(
              CheckType.MAX_CHANGE,
              table.name(),
              Message.of(
                  "%s, and max_change is %s. Check that the input is complete, and was not"
                      + " delivered twice.",
                  found, declared)));
      return;
    }
    checks.add(new Check(CheckType.MAX_CHANGE, table.name(), true, Message.of("%s.", found)));
    if (declared == null
        && Math.max(read, normal) >= WARNED_FROM_ROWS
        && !WARNED_CHANGE.allows(change, normal)) {
      warnings.add(
          Message.of(
              "%s. Check the input. To block such a run, give the table checks: {max_change: %s}.",
              found, WARNED_CHANGE));
    }
  }

  private void repeatedFiles(TableSpec table) {
    List<String> dates =
        job.params().entrySet().stream()
            .filter(
                param ->
                    table.template().contains("${" + param.getKey() + "}")
                        && DatedPath.read(param.getValue()).isPresent())
            .map(Map.Entry::getValue)
            .toList();
    if (dates.isEmpty()
        || !(table.name().equals(job.from()) || job.carried().containsValue(table.name()))
        || table.checks().allowsRepeatedFiles() != null) {
      return;
    }
    List<Night> nights = history.recent().stream().limit(NIGHTS_OF_FILES).toList();
    KnownFiles earlier = new KnownFiles();
    List<Report.Input> own =
        comparable(tonight, table)
            .filter(file -> dates.stream().anyMatch(file.path()::contains))
            .toList();
    Set<String> paths = own.stream().map(Report.Input::path).collect(Collectors.toSet());
    for (Night night : nights) {
      // A file at the same path is not a repeated delivery. The job just reads it again.
      comparable(night, table)
          .filter(file -> !paths.contains(file.path()))
          .forEach(
              file -> remember(earlier, file, file.path() + ", which " + night.name() + " had"));
    }
    for (Report.Input file : own) {
      var original = digestsOf(file).flatMap(digest -> earlier.find(digest).stream()).findFirst();
      if (original.isPresent()) {
        checks.add(
            failed(
                CheckType.REPEATED_FILES,
                table.name(),
                Message.of(
                    "%s has the same rows%s as %s. Ask the sender for the new file. If files may"
                        + " repeat, set checks: {repeated_files: allow}.",
                    file.path(), original.get().limit(), original.get().name())));
        return;
      }
    }
    if (own.isEmpty()) {
      checks.add(
          Check.notChecked(
              CheckType.REPEATED_FILES,
              table.name(),
              "this run's files are too small to be compared with earlier ones"));
    } else if (earlier.isEmpty()) {
      checks.add(
          Check.notChecked(
              CheckType.REPEATED_FILES, table.name(), "no earlier run has files to compare"));
    } else {
      String compared = Phrases.count(nights.size(), "earlier run");
      checks.add(
          new Check(
              CheckType.REPEATED_FILES,
              table.name(),
              true,
              Message.of("No file repeats a file of %s.", compared)));
    }
  }

  private static Stream<Report.Input> comparable(Night night, TableSpec table) {
    return night.files(table.name()).stream()
        .filter(file -> file.digest() != null && file.rows() > 0);
  }

  private void fresh(TableSpec table) {
    if (table.checks().fresh() == null) {
      return;
    }
    Night last = history.recent().stream().findFirst().orElse(null);
    if (last == null) {
      checks.add(Check.notChecked(CheckType.FRESH, table.name(), "there is no earlier run"));
      return;
    }
    List<Report.Input> before = filesWithDigests(last, table);
    List<Report.Input> now = filesWithDigests(tonight, table);
    if (before.isEmpty() || now.isEmpty()) {
      Check check =
          Check.notChecked(
              CheckType.FRESH,
              table.name(),
              "a file is under 1 KiB, or the last report has no digests");
      checks.add(check);
      warnings.add(Message.of("'%s' has the check 'fresh'. %s", table.name(), check.finding()));
    } else if (before.size() == now.size()
        && areAllAmong(now, before)
        && areAllAmong(before, now)) {
      checks.add(
          failed(
              CheckType.FRESH,
              table.name(),
              Message.of(
                  "'%s' has the same content as it had for %s, which the check 'fresh' forbids. Ask"
                      + " for a new extract.",
                  table.name(), last.name())));
    } else {
      checks.add(
          new Check(
              CheckType.FRESH,
              table.name(),
              true,
              Message.of("'%s' has changed since %s.", table.name(), last.name())));
    }
  }

  /** Returns the table's files that have rows, or none at all if one of those has no digest. */
  private static List<Report.Input> filesWithDigests(Night night, TableSpec table) {
    List<Report.Input> files =
        night.files(table.name()).stream().filter(file -> file.rows() > 0).toList();
    return files.stream().allMatch(file -> file.digest() != null) ? files : List.of();
  }

  private static boolean areAllAmong(List<Report.Input> files, List<Report.Input> others) {
    KnownFiles known = new KnownFiles();
    others.forEach(file -> remember(known, file, file.path()));
    return files.stream()
        .allMatch(file -> digestsOf(file).anyMatch(digest -> known.find(digest).isPresent()));
  }

  private static void remember(KnownFiles known, Report.Input file, String name) {
    digestsOf(file).forEach(digest -> known.add(digest, name));
  }

  private void matchRate(String table) {
    Baseline baseline =
        Baseline.of(
                history,
                tonight.day(),
                CheckType.MATCH_RATE.nameFor(table),
                night -> night.matched(table))
            .orElse(null);
    Double matched = tonight.matched(table).orElse(null);
    if (baseline == null || matched == null) {
      checks.add(
          Check.notChecked(
              CheckType.MATCH_RATE,
              table,
              baseline == null ? "there are too few earlier runs" : "the left side has no rows"));
      return;
    }
    Message found =
        Message.of(
            "%.1f%% of the rows found a partner in '%s', against a baseline of %.1f%% (%s).",
            matched, table, baseline.value(), baseline.basis());
    checks.add(new Check(CheckType.MATCH_RATE, table, true, found));
    // Rounding makes 97.3 − 87.3 count as exactly ten points, despite floating-point error.
    if (Math.round((baseline.value() - matched) * 1e6) >= WARNED_FALL * 1e6) {
      warnings.add(
          Message.of(
              "Only %s Check that '%s' is complete and up to date, and that the keys are written as"
                  + " before.",
              found, table));
    }
  }

  public static Check failed(CheckType type, String subject, Message finding) {
    return new Check(
        type,
        subject,
        false,
        Message.of(
            "%s To publish this run anyway, add --accept %s.",
            finding, Phrases.forShell(type.nameFor(subject))));
  }

  /** Returns a file's digests. Two files have the same rows if any of their digests match. */
  private static Stream<RecordsDigest> digestsOf(Report.Input file) {
    return Stream.concat(
        Stream.ofNullable(file.digest()).map(content -> new RecordsDigest(content, Map.of())),
        Stream.ofNullable(file.recordsDigest())
            .map(
                used ->
                    new RecordsDigest(
                        used, Objects.requireNonNullElse(file.unusedDigests(), Map.of()))));
  }
}
