package tagjoin.ingest.open;

import java.io.IOException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.row.Origins;
import tagjoin.data.row.RowTraits;
import tagjoin.formats.receipt.Receipts;
import tagjoin.ingest.scan.TableScan;
import tagjoin.plan.carry.OpenIndex;
import tagjoin.plan.result.BroughtRows;
import tagjoin.plan.result.IngestResult;
import tagjoin.plan.result.StoredRows;
import tagjoin.runtime.Engine;
import tagjoin.runtime.MapReduceJob;
import tagjoin.runtime.Splits;
import tagjoin.runtime.task.InputItem;
import tagjoin.runtime.task.JobResult;
import tagjoin.spec.Side;
import tagjoin.storage.Attempt;
import tagjoin.storage.StoredFile;

/**
 * The map-only job that stores the open rows of the night before as rows of one of tonight's
 * tables. It proves that they have the count and the checksum that that night published.
 */
public record OpenRowsJob(
    OpenRows open, TableScan scan, String night, Engine engine, Attempt attempt) {
  static String folderOf(Side side) {
    return "open-" + side;
  }

  /**
   * What every task knows. The rows of the index's first source get the split {@code firstSplit}.
   */
  record Settings(OpenRows open, TableScan scan, int firstSplit) {}

  /** One file of {@code _open}. */
  record Part(Path folder, StoredFile stored) implements InputItem {
    @Override
    public Path file() {
      return stored.in(folder);
    }

    @Override
    public long bytes() {
      return stored.bytes();
    }
  }

  /** Returns the result of ingest with the open rows added. */
  public IngestResult addTo(IngestResult tonight) throws IOException {
    Origins origins = originsAfter(tonight.origins());
    JobResult job =
        open.index().rows() == 0
            ? new JobResult(List.of(), List.of(), List.of())
            : run(tonight.origins().chunks().size());
    List<OpenRowReader.Totals> tasks = job.mapSummaries(OpenRowReader.Totals.class);
    long rows = tasks.stream().mapToLong(OpenRowReader.Totals::rows).sum();
    NightBefore before = open.before();
    if (rows != open.index().rows()
        || tasks.stream().mapToLong(OpenRowReader.Totals::checksum).sum()
            != open.index().checksum()) {
      throw before.damaged("they do not have the count and checksum that it published");
    }
    RowTraits traits = tonight.traits();
    return new IngestResult(
        tonight.tables(),
        origins,
        new RowTraits(
            traits.emptyStrings() || tasks.stream().anyMatch(OpenRowReader.Totals::emptyStrings),
            traits.binary(),
            traits.ownSpellings() || tasks.stream().anyMatch(OpenRowReader.Totals::keptText),
            traits.inPlace()),
        tonight.warnings(),
        Stream.concat(
                tonight.brought().stream(),
                Stream.of(
                    new BroughtRows(
                        open.table(),
                        before.night(),
                        before.started(),
                        before.nights(),
                        before.digest(),
                        new StoredRows(rows, attempt.filesIn(folderOf(open.side()), job.files())))))
            .toList());
  }

  private Origins originsAfter(Origins tonight) {
    List<OpenIndex.Source> sources = open.index().sources();
    Origins origins =
        tonight.plusOpenRows(
            sources.stream().map(OpenIndex.Source::file).toList(),
            sources.stream().map(this::ageOf).toList());
    if (origins.splitNumbers() > Origins.MAX_SPLITS) {
      throw TagjoinException.wrongJob(
          "Rows from %,d files and splits have waited since %,d different nights, and the product"
              + " of the two may be at most %,d. Read fewer, larger files, and shorten 'carry'.",
          origins.chunks().size(), origins.ages().size() + 1, Origins.MAX_SPLITS);
    }
    return origins;
  }

  private int ageOf(OpenIndex.Source source) {
    return (int) ChronoUnit.DAYS.between(LocalDate.parse(source.since()), LocalDate.parse(night));
  }

  private JobResult run(int firstSplit) throws IOException {
    List<Part> parts =
        Receipts.partsIn(Receipts.open(open.side()), open.before().files()).stream()
            .map(file -> new Part(open.before().folder(), file))
            .toList();
    return engine.run(
        new MapReduceJob(
            "ingest open rows" + open.side().pick("", " of " + open.table()),
            new Settings(open, scan, firstSplit),
            OpenRowsMapper.class,
            Splits.mixed(parts, 0, engine.resources()),
            null,
            List.of()),
        attempt);
  }
}
