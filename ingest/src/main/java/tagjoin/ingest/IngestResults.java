package tagjoin.ingest;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.row.Origins;
import tagjoin.data.row.RowTraits;
import tagjoin.formats.parquet.ParquetRange;
import tagjoin.ingest.amount.SignWarnings;
import tagjoin.ingest.control.ControlCheck;
import tagjoin.ingest.control.ControlFile;
import tagjoin.ingest.footer.FooterCheck;
import tagjoin.ingest.footer.FooterFindings;
import tagjoin.ingest.footer.RowTotals;
import tagjoin.ingest.listing.InputFile;
import tagjoin.ingest.scan.ContentHash;
import tagjoin.ingest.scan.Coverage;
import tagjoin.ingest.scan.FileSplit;
import tagjoin.ingest.scan.RecordsHash;
import tagjoin.ingest.scan.Rejects;
import tagjoin.ingest.scan.SplitResult;
import tagjoin.ingest.scan.TableScan;
import tagjoin.ingest.scan.TableWriter;
import tagjoin.ingest.source.SourceFile;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.FilteringWriter;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.IngestedTable;
import tagjoin.plan.result.IngestedTable.FileRead;
import tagjoin.plan.result.RecordMessage;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.Engine;
import tagjoin.runtime.task.JobResult;
import tagjoin.storage.Attempt;

/** Combines the results of an ingest job's splits into results for each file and table. */
final class IngestResults {
  private final IngestPlan plan;
  private final JobResult job;
  private final Attempt attempt;
  private final Engine engine;
  private final List<IngestMapper.Summary> summaries;
  private final List<SplitResult> results;
  private final Origins origins;

  IngestResults(IngestPlan plan, JobResult job, Attempt attempt, Engine engine) {
    this.engine = engine;
    this.plan = plan;
    this.job = job;
    this.attempt = attempt;
    this.summaries = job.mapSummaries(IngestMapper.Summary.class);
    this.results =
        Coverage.oneForEach(
            plan.splits(),
            summaries.stream().flatMap(summary -> summary.splits().stream()).toList());
    this.origins = plan.origins(results);
  }

  /** The first split of each file whose splits left a gap or overlapped. */
  List<FileSplit> uncovered() {
    return plan.files().stream().filter(file -> !isCovered(file)).map(file -> file.get(0)).toList();
  }

  private boolean isCovered(List<FileSplit> file) {
    try {
      return Coverage.covers(file, results, origins);
    } catch (TagjoinException fault) {
      throw fault.about(plan.tableOf(file.get(0)));
    }
  }

  void delete(Configuration conf) throws IOException {
    attempt.delete(job.files(), conf);
  }

  IngestResult of(SniffedInputs sniffed) throws IOException {
    Map<String, IngestedTable> tables = new LinkedHashMap<>();
    for (SniffedTable table : sniffed.tables()) {
      tables.put(table.spec().name(), of(table, sniffed));
    }
    // Several splits or files may give the same warning. Only its first place is reported.
    Map<Message, Message> warnings = new LinkedHashMap<>();
    for (FileSplit split : plan.splits()) {
      for (RecordMessage warning : results.get(split.number()).warnings()) {
        warnings.putIfAbsent(warning.message(), warning.at(origins).about(plan.tableOf(split)));
      }
    }
    List<TableScan> scans = plan.settings().scans();
    return new IngestResult(
        tables,
        origins,
        new RowTraits(
            scans.stream()
                .flatMap(scan -> scan.shapes().stream())
                .anyMatch(TableScan.Shape::emptyStrings),
            scans.stream().anyMatch(TableScan::binary),
            plan.splits().stream().anyMatch(split -> results.get(split.number()).keptText()),
            results.stream().anyMatch(result -> result.inPlace() != null)),
        Stream.of(
                sniffed.warnings().stream(),
                warnings.values().stream(),
                sniffed.tables().stream().flatMap(this::signWarnings))
            .flatMap(Function.identity())
            .toList(),
        List.of());
  }

  private Stream<Message> signWarnings(SniffedTable table) {
    int scan = plan.scanOf(table);
    List<SplitResult> own =
        resultsOf(plan.splits().stream().filter(split -> split.scan() == scan).toList());
    return sum(own, SplitResult::rows) == 0
        ? Stream.of()
        : SignWarnings.of(
            table.spec(),
            own.stream().flatMap(result -> result.signs().stream()).collect(Collectors.toSet()));
  }

  private IngestedTable of(SniffedTable table, SniffedInputs sniffed) throws IOException {
    int scan = plan.scanOf(table);
    List<List<FileSplit>> files =
        plan.files().stream().filter(file -> file.get(0).scan() == scan).toList();
    List<SplitResult> all = files.stream().flatMap(file -> resultsOf(file).stream()).toList();
    List<TableWriter.Written> written =
        summaries.stream()
            .flatMap(task -> task.written().stream())
            .filter(task -> task.scan() == scan)
            .toList();
    Rejects causes = new Rejects();
    Rejects mismatches = new Rejects();
    written.forEach(task -> task.causes().forEach(causes::add));
    written.forEach(task -> task.mismatches().forEach(mismatches::add));
    long read = sum(all, result -> result.range().records());
    return new IngestedTable(
        table.columns(),
        read,
        FilteringWriter.total(
                written.stream().map(TableWriter.Written::counts).toList(),
                TableWriter.folder(scan),
                folder -> attempt.filesIn(folder, job.files()))
            .plus(StoredRows.leftInPlace(inPlace(all))),
        new StoredRows(
            sum(all, SplitResult::rejected),
            attempt.filesIn(TableWriter.rejectedFolder(scan), job.files())),
        sum(written, TableWriter.Written::lines),
        sum(written, TableWriter.Written::checksum),
        sum(all, SplitResult::blank),
        sum(all, SplitResult::skipped),
        causes.causes(),
        mismatches.causes(),
        table.groups(),
        files.stream().map(file -> fileRead(file, table.scan())).toList(),
        table.skipped(),
        Stream.of(
                Optional.of(Coverage.passed(table.spec().name(), files.size(), read)),
                checkFooters(table, files),
                checkControl(table, all),
                sniffed.open().stream()
                    .filter(open -> open.table().equals(table.spec().name()))
                    .findFirst()
                    .flatMap(open -> open.checkColumns(sniffed.plan())))
            .flatMap(Optional::stream)
            .toList());
  }

  /**
   * A file may be one row group, and so one range. That is cut, so that later tasks can share it.
   */
  private List<ParquetRange> inPlace(List<SplitResult> splits) {
    List<ParquetRange> ranges =
        splits.stream().map(SplitResult::inPlace).filter(Objects::nonNull).toList();
    long most = engine.resources().bytesPerTask(sum(ranges, ParquetRange::bytes)) / 2 + 1;
    return ranges.stream().flatMap(range -> range.cut(most).stream()).toList();
  }

  private FileRead fileRead(List<FileSplit> file, TableScan scan) {
    boolean compared = scan.hashesRecords();
    boolean isColumnar = scan.shapes().get(file.get(0).fileScan().shape()).format().isColumnar();
    SourceFile source = file.get(0).source();
    ContentHash content = new ContentHash();
    RecordsHash records = new RecordsHash();
    for (SplitResult result : resultsOf(file)) {
      content.add(result.content());
      records.add(result.records());
    }
    long rows = sum(resultsOf(file), SplitResult::rows);
    return new FileRead(
        source.name(),
        source.bytes(),
        rows,
        isColumnar && !scan.digestsText() ? null : content.digest(),
        compared ? records.digest() : null,
        compared && rows >= FileRead.ROWS_TO_COMPARE ? records.sketch() : null,
        Math.min(source.bytes(), records.bytes()) < InputFile.GUESSABLE_BYTES,
        source.partitions());
  }

  private Optional<Check> checkFooters(SniffedTable table, List<List<FileSplit>> files) {
    FooterCheck check = new FooterCheck(table.scan().columns(), table.scan().settings(), origins);
    for (List<FileSplit> file : files) {
      FooterFindings found = new FooterFindings();
      resultsOf(file).forEach(result -> found.add(result.footer()));
      check.add(
          file.get(0).source().name(),
          table.scan().shapes().get(file.get(0).fileScan().shape()).endsInFooter(),
          sum(resultsOf(file), result -> result.rows() + result.rejected()),
          found);
    }
    return check.result(table.spec().name());
  }

  private Optional<Check> checkControl(SniffedTable table, List<SplitResult> splits)
      throws IOException {
    ControlFile control = table.control();
    if (control == null) {
      return Optional.empty();
    }
    FooterFindings found = new FooterFindings();
    splits.forEach(split -> found.add(split.footer()));
    RowTotals rows =
        new RowTotals(
            "control file",
            "table",
            table.scan().columns(),
            table.scan().settings(),
            origins,
            sum(splits, split -> split.rows() + split.rejected()),
            found);
    return Optional.of(
        new ControlCheck(control, rows, table.files().get(0).file().input(), engine)
            .of(table.spec()));
  }

  private List<SplitResult> resultsOf(List<FileSplit> file) {
    return file.stream().map(split -> results.get(split.number())).toList();
  }

  private static <T> long sum(List<T> all, ToLongFunction<T> part) {
    return all.stream().mapToLong(part).sum();
  }
}
