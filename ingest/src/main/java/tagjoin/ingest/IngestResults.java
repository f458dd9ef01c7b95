package tagjoin.ingest;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.row.Origins;
import tagjoin.data.row.RowTraits;
import tagjoin.ingest.footer.FooterCheck;
import tagjoin.ingest.footer.FooterFindings;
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
import tagjoin.runtime.task.JobResult;
import tagjoin.storage.Attempt;

/** Adds up what the tasks of an ingest job said, chunk by chunk, to files and tables. */
final class IngestResults {
  private final IngestPlan plan;
  private final JobResult job;
  private final Attempt attempt;
  private final List<IngestMapper.Summary> summaries;
  private final List<SplitResult> chunks;
  private final Origins origins;

  IngestResults(IngestPlan plan, JobResult job, Attempt attempt) {
    this.plan = plan;
    this.job = job;
    this.attempt = attempt;
    this.summaries = job.mapSummaries(IngestMapper.Summary.class);
    this.chunks =
        Coverage.oneForEach(
            plan.chunks(),
            summaries.stream().flatMap(summary -> summary.chunks().stream()).toList());
    this.origins = plan.origins(chunks);
  }

  /** The first chunk of each file that its chunks do not tile. */
  List<FileSplit> untiled() {
    return plan.files().stream().filter(file -> !isTiled(file)).map(file -> file.get(0)).toList();
  }

  private boolean isTiled(List<FileSplit> file) {
    try {
      return Coverage.tiles(file, chunks, origins);
    } catch (TagjoinException fault) {
      throw fault.about(plan.tableOf(file.get(0)));
    }
  }

  void delete(Configuration conf) throws IOException {
    attempt.delete(job.files(), conf);
  }

  IngestResult of(SniffedInputs sniffed) {
    Map<String, IngestedTable> tables = new LinkedHashMap<>();
    sniffed.tables().forEach(table -> tables.put(table.spec().name(), of(table)));
    // Several chunks or files may have the same to say, and the first place is enough.
    Map<Message, Message> remarks = new LinkedHashMap<>();
    for (FileSplit split : plan.chunks()) {
      for (RecordMessage remark : chunks.get(split.number()).warnings()) {
        remarks.putIfAbsent(remark.message(), remark.at(origins).about(plan.tableOf(split)));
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
            scans.stream().anyMatch(TableScan::hasOwnSpellings)),
        Stream.concat(sniffed.warnings().stream(), remarks.values().stream()).toList());
  }

  private IngestedTable of(SniffedTable table) {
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
    Rejects misfits = new Rejects();
    written.forEach(task -> task.causes().forEach(causes::add));
    written.forEach(task -> task.misfits().forEach(misfits::add));
    long read = sum(all, chunk -> chunk.range().records());
    return new IngestedTable(
        table.columns(),
        read,
        FilteringWriter.total(
            written.stream().map(TableWriter.Written::sifted).toList(),
            TableWriter.folder(scan),
            folder -> attempt.filesIn(folder, job.files())),
        new StoredRows(
            sum(all, SplitResult::rejected),
            attempt.filesIn(TableWriter.rejectedFolder(scan), job.files())),
        sum(written, TableWriter.Written::lines),
        sum(written, TableWriter.Written::checksum),
        sum(all, SplitResult::blank),
        sum(all, SplitResult::skipped),
        causes.causes(),
        misfits.causes(),
        table.groups(),
        files.stream().map(file -> fileRead(file, table.scan().hashesRecords())).toList(),
        table.skipped(),
        Stream.concat(
                Stream.of(Coverage.passed(table.spec().name(), files.size(), read)),
                checkFooters(table, files).stream())
            .toList());
  }

  private FileRead fileRead(List<FileSplit> file, boolean compared) {
    SourceFile source = file.get(0).source();
    ContentHash content = new ContentHash();
    RecordsHash records = new RecordsHash();
    for (SplitResult chunk : resultsOf(file)) {
      content.add(chunk.content());
      records.add(chunk.records());
    }
    long rows = sum(resultsOf(file), SplitResult::rows);
    return new FileRead(
        source.name(),
        source.bytes(),
        rows,
        content.digest(),
        compared ? records.digest() : null,
        compared && rows >= FileRead.ROWS_TO_COMPARE ? records.sketch() : null,
        Math.min(source.bytes(), records.bytes()) < InputFile.GUESSABLE_BYTES,
        source.partitions());
  }

  private Optional<Check> checkFooters(SniffedTable table, List<List<FileSplit>> files) {
    FooterCheck check = new FooterCheck(table.columns(), origins);
    for (List<FileSplit> file : files) {
      FooterFindings found = new FooterFindings();
      resultsOf(file).forEach(chunk -> found.add(chunk.footer()));
      check.add(
          file.get(0).source().name(),
          table.scan().shapes().get(file.get(0).fileScan().shape()).endsInFooter(),
          sum(resultsOf(file), chunk -> chunk.rows() + chunk.rejected()),
          found);
    }
    return check.result(table.spec().name());
  }

  private List<SplitResult> resultsOf(List<FileSplit> file) {
    return file.stream().map(split -> chunks.get(split.number())).toList();
  }

  private static <T> long sum(List<T> all, ToLongFunction<T> part) {
    return all.stream().mapToLong(part).sum();
  }
}
