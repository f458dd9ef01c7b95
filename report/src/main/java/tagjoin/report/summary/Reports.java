package tagjoin.report.summary;

import static java.util.Objects.requireNonNull;

import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tagjoin.common.message.Message;
import tagjoin.data.type.Column;
import tagjoin.data.type.ColumnType;
import tagjoin.plan.compare.ComparePlan;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.FilteredTable;
import tagjoin.plan.result.IngestedTable;
import tagjoin.plan.result.RecordsDigest;
import tagjoin.report.Report;
import tagjoin.report.advice.JoinSummary;
import tagjoin.spec.JobFingerprints;
import tagjoin.spec.JobSpec;
import tagjoin.spec.PartSettings;
import tagjoin.spec.Side;
import tagjoin.storage.FormatVersion;
import tagjoin.storage.StoredFile;
import tagjoin.validate.diagnose.Reason;
import tagjoin.validate.findings.CompareFindings;
import tagjoin.validate.findings.SideFindings;

/** Converts a {@link RunSummary} to a {@link Report}, withholding every value from the data. */
public final class Reports {
  private Reports() {}

  public static Report of(RunSummary summary) {
    return of(summary, List.of());
  }

  /** For a run that stopped, and left the receipts {@code files}. */
  public static Report of(RunSummary summary, List<StoredFile> files) {
    return of(summary, null, null, null, files);
  }

  /**
   * For a run that publishes {@code files}, in place of the output of {@code earlier} if there is
   * one.
   */
  public static Report ofPublished(
      RunSummary summary,
      Report.Provenance provenance,
      Optional<Report> earlier,
      Report.@Nullable Iceberg iceberg,
      List<StoredFile> files) {
    return of(
        summary,
        provenance,
        earlier.map(Reports::withThoseItReplaced).orElse(List.of()),
        iceberg,
        files);
  }

  private static List<Report.Replaced> withThoseItReplaced(Report run) {
    List<Report.Replaced> runs =
        new ArrayList<>(Objects.requireNonNullElse(run.replaced(), List.of()));
    runs.add(
        new Report.Replaced(
            run.started(), run.outputRows(), requireNonNull(run.provenance()).fingerprint()));
    return runs;
  }

  private static Report of(
      RunSummary summary,
      Report.@Nullable Provenance provenance,
      @Nullable List<Report.Replaced> replaced,
      Report.@Nullable Iceberg iceberg,
      List<StoredFile> files) {
    Map<String, Report.Table> tables = new LinkedHashMap<>();
    summary.tables().forEach((name, table) -> tables.put(name, table(summary, name, table)));
    Map<String, Double> seconds = new LinkedHashMap<>();
    summary.millis().forEach((stage, millis) -> seconds.put(stage, millis / 1000.0));
    List<JoinSummary> joins = summary.joins();
    JobSpec job = summary.job();
    return new Report(
        job != null
                && (job.carries()
                    || iceberg != null
                    || job.tables().stream().anyMatch(table -> table.keepFiltered() != null))
            ? FormatVersion.CURRENT
            : FormatVersion.BASIC,
        summary.name(),
        job == null ? null : job.from(),
        job == null ? Map.of() : job.params(),
        summary.started().truncatedTo(ChronoUnit.SECONDS).toString(),
        summary.status().toString(),
        summary.problems().stream().map(Message::withoutValues).findFirst().orElse(null),
        summary.status().errorKind(),
        Objects.toString(summary.errorCode(), null),
        tables,
        joins.stream().map(join -> join(join, summary)).toList(),
        summary.checks().stream()
            .map(check -> check(check, summary.accepted().covers(check)))
            .toList(),
        Stream.of(summary.nothingMatches(), summary.advice(), summary.warnings())
            .flatMap(List::stream)
            .map(Message::withoutValues)
            .toList(),
        seconds,
        provenance,
        replaced,
        joins.isEmpty() ? null : output(joins.get(joins.size() - 1), requireNonNull(job)),
        iceberg,
        files.stream()
            .map(file -> new Report.File(file.path(), file.bytes(), file.crc32c()))
            .toList());
  }

  private static Report.CheckResult check(Check check, boolean accepted) {
    String finding = check.finding().withoutValues();
    return new Report.CheckResult(
        check.name(), check.passed() || accepted, check.checked(), accepted, finding);
  }

  private static Report.Table table(RunSummary summary, String name, IngestedTable table) {
    FilteredTable filteredTable = summary.filteredTable(name);
    Map<String, Long> causes = new LinkedHashMap<>();
    table.causes().forEach(cause -> causes.put(cause.reason(), cause.count()));
    return new Report.Table(
        table.read(),
        filteredTable.rows().count(),
        table.rejected().count(),
        table.blank(),
        table.skipped(),
        filteredTable.duplicate(),
        filteredTable.superseded(),
        filteredTable.filtered().count(),
        requireNonNull(summary.job()).table(name).keepFiltered(),
        causes,
        table.forms().stream()
            .map(group -> new Report.Form(group.form(), group.files(), group.first()))
            .toList(),
        table.inputs().stream().map(Reports::inputOf).toList(),
        table.skippedFiles(),
        summary.latestFile(name).orElse(null));
  }

  private static Report.Join join(JoinSummary join, RunSummary summary) {
    return new Report.Join(
        join.nameOf(Side.RIGHT),
        join.step().type().toString(),
        join.done().strategy().toString(),
        join.done().reason(),
        join.outputRows(),
        join.done().reducerRows(),
        join.done().spilledRows(),
        side(join.side(Side.LEFT)),
        side(join.side(Side.RIGHT)),
        join.step().spec().match() == null ? null : rules(join),
        compared(join),
        join.step().carry() == null
            ? null
            : new CarryReport(join, requireNonNull(summary.joined())).ofBothSides());
  }

  private static List<Report.Rule> rules(JoinSummary join) {
    return join.rules().stream()
        .map(
            rule ->
                new Report.Rule(
                    rule.name(),
                    rule.found().matches(),
                    rule.found().rows(Side.LEFT),
                    rule.found().rows(Side.RIGHT)))
        .toList();
  }

  private static Report.@Nullable Compared compared(JoinSummary join) {
    ComparePlan plan = join.step().compare();
    if (plan == null) {
      return null;
    }
    CompareFindings found = join.findings().compared();
    Map<String, Long> columns = new LinkedHashMap<>();
    join.compared()
        .forEach(column -> columns.put(column.plan().name(), column.found().different()));
    return new Report.Compared(
        found.same(),
        found.tolerated(),
        found.different(),
        columns,
        plan.leftOnly(),
        plan.rightOnly());
  }

  private static Report.JoinSide side(SideFindings side) {
    Map<String, Long> reasons = new LinkedHashMap<>();
    side.reasons().forEach((reason, rows) -> reasons.put(reason.toString(), rows));
    return new Report.JoinSide(
        side.rows(),
        side.matched(),
        side.unmatched(),
        side.reasons().getOrDefault(Reason.NULL_KEY, 0L),
        reasons,
        side.repeatedKeyCount());
  }

  private static Report.Output output(JoinSummary last, JobSpec job) {
    PartSettings parts = requireNonNull(last.step().parts());
    return new Report.Output(
        last.outputRows(),
        Column.names(last.step().columns()),
        !parts.format().isColumnar()
            ? null
            : parts.stored(last.step().columns()).stream()
                .map(
                    column ->
                        (column.type().isText() ? ColumnType.STRING : column.type()).toString())
                .toList(),
        JobFingerprints.ofLayout(job),
        parts.format().toString(),
        parts.compression().toString(),
        parts.delimiter(),
        parts.header(),
        parts.nullText());
  }

  private static Report.Input inputOf(IngestedTable.FileRead file) {
    RecordsDigest records = file.guessable() ? null : file.records();
    return new Report.Input(
        file.name(),
        file.bytes(),
        file.rows(),
        file.guessable() ? null : file.digest(),
        records == null ? null : records.used(),
        records == null || records.unused().isEmpty() ? null : records.unused());
  }
}
