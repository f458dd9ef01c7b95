package tagjoin.report.history;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import tagjoin.plan.result.Check;
import tagjoin.report.Report;
import tagjoin.spec.JobFingerprints;
import tagjoin.spec.JobSpec;
import tagjoin.spec.yaml.JobFile;
import tagjoin.storage.Storage;
import tagjoin.validate.check.Verdict;

/** The nights of one job, whose reports are made here and not by runs. */
final class Almanac {
  private final String checks;
  private final NavigableMap<LocalDate, Report> published = new TreeMap<>();
  int reportsRead;

  /** {@code checks} are those of the table "t". */
  Almanac(String checks) {
    this.checks = checks;
  }

  private JobSpec job(LocalDate day) {
    String text =
        "{tables: {t: {path: '${day}.csv', checks: {%s}}, r: {path: r}}, from: t, joins: [{table:"
            + " r, on: k}], output: {path: 'out/${day}'}}";
    return JobFile.of("job", text.formatted(checks))
        .toJob(Storage.local(Path.of("")), Map.of("day", day.toString()), null);
  }

  private Report report(
      LocalDate day, long rows, double matched, String digest, List<Report.CheckResult> results) {
    Report.Table table =
        new Report.Table(
            rows,
            rows,
            0,
            0,
            0,
            0,
            0,
            0,
            null,
            Map.of(),
            List.of(),
            List.of(new Report.Input(day + ".csv", 20 * rows, rows, digest, digest, null)),
            List.of(),
            null);
    long found = Math.round(rows * matched);
    Report.JoinSide side = new Report.JoinSide(rows, found, rows - found, 0, Map.of(), 0);
    return new Report(
        2,
        "job",
        "t",
        Map.of(),
        null,
        "published",
        null,
        null,
        null,
        Map.of(
            "t",
            table,
            "r",
            new Report.Table(
                9L, 9, 0, 0, 0, 0, 0, 0, null, Map.of(), List.of(), List.of(), List.of(), null)),
        List.of(
            new Report.Join(
                "r", "inner", "broadcast", "", found, List.of(), 0, side, side, null, null, null)),
        results,
        List.of(),
        Map.of(),
        null,
        null,
        new Report.Output(
            found,
            List.of("k"),
            null,
            JobFingerprints.ofLayout(job(day)),
            "csv",
            "none",
            ',',
            true,
            ""),
        null,
        List.of());
  }

  /**
   * Judges a night, and publishes it unless it blocks. With {@code accept} it is published anyway.
   */
  Verdict run(LocalDate day, long rows, double matched, String digest, boolean accept) {
    List<History.Entry> entries = new ArrayList<>();
    published
        .headMap(day, false)
        .descendingMap()
        .forEach((earlier, report) -> entries.add(new Kept(earlier, report)));
    Verdict verdict =
        HistoryChecker.check(
            job(day),
            new History(entries, List.of()),
            report(day, rows, matched, digest, List.of()));
    if (accept || verdict.checks().stream().allMatch(Check::passed)) {
      published.put(
          day,
          report(
              day,
              rows,
              matched,
              digest,
              verdict.checks().stream()
                  .map(
                      check ->
                          new Report.CheckResult(
                              check.name(), true, check.checked(), !check.passed(), ""))
                  .toList()));
    }
    return verdict;
  }

  Verdict run(LocalDate day, long rows, boolean accept) {
    return run(day, rows, 1, day.toString(), accept);
  }

  static boolean blocks(Verdict verdict) {
    return !verdict.checks().stream().allMatch(Check::passed);
  }

  private final class Kept implements History.Entry {
    private final LocalDate day;
    private final Report report;

    Kept(LocalDate day, Report report) {
      this.day = day;
      this.report = report;
    }

    @Override
    public LocalDate day() {
      return day;
    }

    @Override
    public Optional<Report> read() {
      reportsRead++;
      return Optional.of(report);
    }
  }
}
