package tagjoin.pipeline.commit.iceberg;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types.NestedField;
import tagjoin.catalog.IcebergCatalog;
import tagjoin.catalog.TableSnapshot;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.data.type.Column;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.Inputs;
import tagjoin.pipeline.commit.Commit;
import tagjoin.pipeline.commit.Committer;
import tagjoin.pipeline.commit.DatedNights;
import tagjoin.pipeline.commit.EarlierOutput;
import tagjoin.pipeline.commit.FileCheck;
import tagjoin.pipeline.commit.Nights;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.pipeline.commit.Verification;
import tagjoin.pipeline.commit.rename.RenameCommitter;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.report.Report;
import tagjoin.report.history.History;
import tagjoin.report.history.HistoryChecker;
import tagjoin.report.history.Night;
import tagjoin.report.json.ReportFiles;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.CheckType;
import tagjoin.spec.DatedPath;
import tagjoin.spec.IcebergTable;
import tagjoin.spec.JobSpec;
import tagjoin.spec.Location;
import tagjoin.spec.TableSpec;
import tagjoin.storage.Storage;
import tagjoin.validate.check.Verdict;

/**
 * Publishes an output as a partition of an Iceberg table, or as the whole table. The other nights
 * are the partitions in its {@link Ledger}.
 *
 * <p>A run's work lies just as it would beside a folder called WORK/TABLE/PARTITION, though nothing
 * is ever published there. So a {@link RenameCommitter} for that path finds the work folders and
 * the runs that stopped.
 */
public final class IcebergCommitter implements Committer {
  private final JobSpec job;
  private final SharedLedger ledger;
  private final IcebergTable output;
  private final RenameCommitter work;

  /** The path that stands for the whole table. */
  private final Path root;

  private IcebergCommitter(
      JobSpec job, SharedLedger ledger, Path root, FileSystem fs, String partitionPath) {
    this.job = job;
    this.ledger = ledger;
    this.output = IcebergTable.at(requireNonNull(job.output().iceberg()).name(), partitionPath);
    this.root = root;
    this.work =
        new RenameCommitter(
            fs, partitionPath.isEmpty() ? root : Storage.child(root, partitionPath));
  }

  /** Throws if the work folder cannot be locked, or the catalog cannot commit safely. */
  public static Committer forWriting(JobSpec job, Configuration conf) throws IOException {
    Location place = job.output().path();
    if (!RenameCommitter.renamesAtomically(place, conf)) {
      throw TagjoinException.wrongJob(
          "The work for %s would lie in %s, which has no atomic rename. Give --work or output.work"
              + " a folder on a disk or on HDFS.",
          requireNonNull(job.output().iceberg()), place.root(conf));
    }
    IcebergCommitter committer = at(job, place.resolve(conf), conf);
    try (IcebergCatalog catalog = committer.ledger.connect()) {
      catalog.checkCommitsAreAtomic();
      Table table = committer.ledger.get().table();
      if (table != null) {
        catalog.checkIsNoCopy(table);
      }
    }
    return committer;
  }

  /**
   * {@code place} is the job's output path, or a folder above it that stands for several
   * partitions.
   */
  public static IcebergCommitter at(JobSpec job, Path place, Configuration conf)
      throws IOException {
    IcebergTable wanted = requireNonNull(job.output().iceberg());
    Path root = job.output().path().resolve(conf);
    for (int i = 0; i < wanted.partition().size(); i++) {
      root = root.getParent();
    }
    if (!Storage.isWithin(place, root)) {
      throw TagjoinException.wrongJob(
          "%s: The table's name or the work folder has a parameter without a value. Give it with"
              + " -p.",
          job.output().place());
    }
    return new IcebergCommitter(
        job,
        new SharedLedger(requireNonNull(job.catalog()), wanted.name(), conf),
        root,
        Storage.of(root, conf),
        partitionPathOf(place, root));
  }

  private static String partitionPathOf(Path place, Path root) {
    return StringUtils.stripStart(
        place.toUri().getPath().substring(root.toUri().getPath().length()), "/");
  }

  IcebergCommitter other(String partitionPath) {
    return new IcebergCommitter(job, ledger, root, work.fs(), partitionPath);
  }

  IcebergTable output() {
    return output;
  }

  SharedLedger ledger() {
    return ledger;
  }

  Configuration conf() {
    return work.fs().getConf();
  }

  @Override
  public Path path() {
    return work.path();
  }

  @Override
  public String name() {
    return output.toString();
  }

  @Override
  public Path reportFolder() throws IOException {
    Ledger seen = ledger.get();
    return Storage.child(
        Ledger.reportsOf(requireNonNull(seen.table()), output, conf()),
        seen.runOf(output).orElseThrow());
  }

  /**
   * A column that the table has and the output lacks fails {@code output.columns}, unless the
   * output that this one follows lacked it too.
   */
  @Override
  public Verdict checkColumns(JobSpec job, List<Column> columns) throws IOException {
    Table table = ledger.get().table();
    OutputColumns own = new OutputColumns(output, job.output().parts().stored(columns));
    own.checkAgainst(table);
    List<NestedField> lacked = table == null ? List.of() : own.lackedOf(table.schema());
    if (lacked.isEmpty()) {
      return Verdict.NONE;
    }
    Optional<Report.Iceberg> before =
        Stream.concat(
                published().map(RunFiles::report).stream(),
                history(job).recent().stream().map(Night::report))
            .findFirst()
            .map(Report::iceberg);
    List<String> gone =
        lacked.stream()
            .filter(field -> before.isEmpty() || before.get().fieldIds().contains(field.fieldId()))
            .map(NestedField::name)
            .toList();
    return gone.isEmpty()
        ? Verdict.NONE
        : new Verdict(
            List.of(
                HistoryChecker.failed(
                    CheckType.COLUMNS,
                    CheckType.OUTPUT,
                    Message.of(
                        "The output lacks %s of %s, which would be null in its rows. Ask the sender"
                            + " about the change, or correct 'select'.",
                        Message.names(gone), output.name()))),
            List.of());
  }

  @Override
  public Inputs listInputs(JobSpec job, Engine engine, FileVersions fileVersions)
      throws IOException {
    for (TableSpec table : job.tables()) {
      if (table.iceberg() != null && table.iceberg().overlaps(output)) {
        throw TagjoinException.wrongJob(
            "%s: The output %s would replace rows that table '%s' reads. Give the output another"
                + " table or partition.",
            table.place(), output, table.name());
      }
    }
    return Inputs.list(job, engine, folder -> false, fileVersions);
  }

  @Override
  public boolean isVacant() throws IOException {
    Ledger seen = ledger.get();
    return seen.table() == null
        || (seen.runOf(output).isEmpty() && TableSnapshot.scan(seen.table(), output).isEmpty());
  }

  @Override
  public Optional<Report> upToDate(Report.Provenance wanted, boolean replace) throws IOException {
    Table table = ledger.get().table();
    if (table == null) {
      return Optional.empty();
    }
    new OutputColumns(output, List.of()).checkPartitions(table.spec());
    Optional<RunFiles> published = published();
    PartitionRows rows = PartitionRows.of(table, output, published);
    if (published.isEmpty()) {
      rows.checkOnlyOurs(output);
      return Optional.empty();
    }
    return new EarlierOutput(
            name(),
            published.get().report(),
            () -> checkFiles(published.get(), rows).problems(),
            () -> rows.checkOnlyOurs(output))
        .upToDate(wanted, replace);
  }

  private static FileCheck checkFiles(RunFiles published, PartitionRows rows) throws IOException {
    FileCheck check = new FileCheck(published, rows == PartitionRows.AS_PUBLISHED);
    check.problems().addAll(rows.problems());
    return check;
  }

  @Override
  public Commit begin(WorkFolder folder, Progress progress) {
    // While it locks another night's work folder, a run has not yet decided anything.
    ledger.forget();
    return new IcebergCommit(this, folder, progress);
  }

  boolean isInTheLedger() throws IOException {
    return ledger.get().runOf(output).isPresent();
  }

  @Override
  public Optional<RunFiles> published() throws IOException {
    if (!isInTheLedger()) {
      return Optional.empty();
    }
    Path folder = reportFolder();
    FileSystem fs = Storage.of(folder, conf());
    return ReportFiles.readFrom(fs, folder)
        .filter(report -> report.iceberg() != null)
        .map(report -> new RunFiles(fs, folder, report));
  }

  @Override
  public Optional<RunFiles> stopped() throws IOException {
    Optional<RunFiles> stopped = work.stopped();
    if (stopped.isEmpty()) {
      return stopped;
    }
    // A run with another work folder may have published since.
    String published = published().map(run -> run.report().started()).orElse("");
    return stopped.filter(run -> String.valueOf(run.report().started()).compareTo(published) >= 0);
  }

  @Override
  public Verification verify() throws IOException {
    if (!isInTheLedger()) {
      throw TagjoinException.wrongJob(
          "%s holds no output of tagjoin's. tagjoin history with the job file lists those that the"
              + " table has.",
          output);
    }
    RunFiles published = published().orElse(null);
    if (published == null) {
      throw TagjoinException.unfitData(
          "The report of %s, in %s, is damaged or gone.", output, Storage.show(reportFolder()));
    }
    PartitionRows rows =
        PartitionRows.of(requireNonNull(ledger.get().table()), output, Optional.of(published));
    return checkFiles(published, rows)
        .finish(
            rows == PartitionRows.REWRITTEN
                ? List.of(
                    "Its data files were rewritten, as by a compaction. The new ones have the"
                        + " published rows, by count and checksum.")
                : List.of());
  }

  @Override
  public History history(JobSpec job) throws IOException {
    DatedPath dated = job.dated();
    if (dated == null) {
      return new History(List.of(new Partition(null, this, job.name())), List.of());
    }
    return datedNights(job, dated).before(dated.day());
  }

  @Override
  public DatedNights datedNights(JobSpec job, DatedPath dated) throws IOException {
    DatedNights nights = new DatedPartitions(this, dated).nights(job.name());
    work.datedNights(job, dated)
        .withWork()
        .forEach(
            (day, folder) ->
                nights.withWork().put(day, other(partitionPathOf(folder.path(), root))));
    return nights;
  }

  @Override
  public Nights nights() throws IOException {
    Nights stopped = work.nights();
    Map<Path, Nights.Found> nights = new TreeMap<>();
    stopped
        .nights()
        .forEach(
            night ->
                nights.put(
                    night.output().path(),
                    new Nights.Found(other(partitionPathOf(night.output().path(), root)), false)));
    ledger.get().runs().keySet().stream()
        .map(this::other)
        .filter(night -> Storage.isWithin(night.path(), path()))
        .forEach(night -> nights.put(night.path(), new Nights.Found(night, true)));
    return new Nights(List.copyOf(nights.values()), stopped.closed());
  }
}
