package tagjoin.pipeline.commit.iceberg;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.StreamSupport;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.jspecify.annotations.Nullable;
import tagjoin.catalog.IcebergCatalog;
import tagjoin.catalog.PartitionValues;
import tagjoin.common.message.Causes;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.TagjoinException;
import tagjoin.pipeline.commit.Commit;
import tagjoin.pipeline.commit.RunFiles;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.report.Report;
import tagjoin.report.summary.RunSummary;
import tagjoin.runtime.Progress;
import tagjoin.spec.IcebergTable;
import tagjoin.spec.JobSpec;
import tagjoin.storage.Retries;
import tagjoin.storage.Storage;

/**
 * Publishes an output as one snapshot of its table.
 *
 * <ol>
 *   <li>Load the table. Stop if another run has published since this one looked at the {@link
 *       Ledger}, or if the partition has someone else's rows.
 *   <li>{@link Upload} the data files, the receipts and the report.
 *   <li>In one transaction, add any new column, replace the partition's files, and name the report
 *       in the ledger. This is the commit point.
 *   <li>If the table's snapshot is no longer that of step 1, the commit fails, and the steps start
 *       again. So every check holds for the very state that is replaced.
 * </ol>
 *
 * <p>Every output is a snapshot, even one without rows. So two runs conflict whatever their work
 * folders are.
 */
final class IcebergCommit implements Commit {
  private static final int MOST_ATTEMPTS = 20;
  private static final int LONGEST_PAUSE_MILLIS = 500;

  private final IcebergCommitter destination;
  private final IcebergTable output;
  private final WorkFolder work;
  private final Progress progress;
  private final Configuration conf;

  /** Null before anything is copied, and while the files may be in the table. */
  private @Nullable Upload uncommitted;

  /**
   * What is to be published.
   *
   * @param seen the ledger on which the run has decided
   * @param earlier the output that it replaces, if any
   */
  private record Run(
      RunSummary summary,
      String page,
      Report.Provenance provenance,
      OutputColumns columns,
      Ledger seen,
      Optional<RunFiles> earlier) {}

  IcebergCommit(IcebergCommitter destination, WorkFolder work, Progress progress) {
    this.destination = destination;
    this.output = destination.output();
    this.work = work;
    this.progress = progress;
    this.conf = destination.conf();
  }

  /** The parts are copied, so their folder's permissions do not matter. */
  @Override
  public void makeFolderForParts(Path folder) throws IOException {
    work.fs().mkdirs(folder);
  }

  @Override
  public String rightsFingerprint() {
    return "";
  }

  @Override
  public Report publish(
      RunSummary summary, String page, Report.Provenance provenance, boolean replace)
      throws IOException {
    JobSpec job = requireNonNull(summary.job());
    OutputColumns columns =
        new OutputColumns(output, job.output().parts().stored(summary.lastStep().columns()));
    Run run =
        new Run(
            summary,
            page,
            provenance,
            columns,
            destination.ledger().get(),
            destination.published());
    destination.ledger().forget();
    try (IcebergCatalog catalog = destination.ledger().connect()) {
      for (int attempt = 1; ; attempt++) {
        try {
          return attempt(run, catalog);
        } catch (RuntimeException conflict) {
          if (!isAConflict(conflict)) {
            throw conflict;
          }
          if (attempt == MOST_ATTEMPTS) {
            throw TagjoinException.broken(
                "%s refused the commit %d times (%s), as when others keep writing to it. It was"
                    + " left as it is. Run again.",
                output.name(), MOST_ATTEMPTS, catalog.describe(conflict));
          }
          Retries.pause(ThreadLocalRandom.current().nextInt(LONGEST_PAUSE_MILLIS));
        } catch (IOException failure) {
          // A run that has won the race deletes this one's report, even while it is written.
          refuseIfOvertaken(run, Ledger.of(catalog, output.name()));
          throw failure;
        }
      }
    }
  }

  private Report attempt(Run run, IcebergCatalog catalog) throws IOException {
    work.checkHeld();
    OutputColumns columns = run.columns();
    Optional<Table> live = catalog.load(output.name());
    Ledger now = new Ledger(live.map(IcebergCatalog::asItIs).orElse(null));
    refuseIfOvertaken(run, now);
    columns.checkAgainst(now.table());
    if (now.table() != null) {
      PartitionRows.of(now.table(), output, run.earlier()).checkOnlyOurs(output);
    }
    Transaction commit =
        live.isPresent()
            ? live.get().newTransaction()
            : catalog.create(
                output.name(), columns.newSchema(), columns.partitionsOf(columns.newSchema()));
    columns.addTo(commit);
    Upload upload = uncommitted;
    if (upload == null || !upload.fits(commit.table())) {
      discardUpload();
      upload = upload(run, commit.table(), now.nextRunOf(output));
    }
    stage(commit, now, upload);
    Ledger staged = new Ledger(IcebergCatalog.asItIs(commit.table()));
    commit(commit, upload, catalog);
    destination.ledger().set(staged);
    return upload.report();
  }

  private Upload upload(Run run, Table table, String name) throws IOException {
    ProvedParts parts =
        new ProvedParts(
            work, requireNonNull(run.summary().joined()).last().output().files(), run.columns());
    parts.checkValues(table.schema());
    Upload upload = new Upload(table, name, run.columns(), conf);
    uncommitted = upload;
    upload.addParts(parts, progress);
    upload.addReport(
        work,
        run.summary(),
        run.page(),
        run.provenance(),
        run.earlier().map(RunFiles::report),
        table.schema());
    return upload;
  }

  /** With {@code carry}, the run has also relied on the other nights. */
  private void refuseIfOvertaken(Run run, Ledger now) {
    Ledger seen = run.seen();
    if (!seen.runOf(output).equals(now.runOf(output))) {
      throw TagjoinException.wrongJob(
              "Another run has published %s while this one was working. That output was left as it"
                  + " is. Run again to see whether it is up to date.",
              output)
          .coded(ErrorCode.OUTPUT_LOCKED);
    }
    JobSpec job = requireNonNull(run.summary().job());
    if (!job.carries()) {
      return;
    }
    DatedPartitions nights = new DatedPartitions(destination, job.chained());
    if (!nights.runsIn(seen).equals(nights.runsIn(now))) {
      throw TagjoinException.wrongJob(
              "Another run has published a night of %s while this one was working, so the open rows"
                  + " may have changed. With 'carry', a job runs one night at a time. Run again.",
              output.name())
          .coded(ErrorCode.OUTPUT_LOCKED);
    }
  }

  private void stage(Transaction commit, Ledger checked, Upload upload) {
    Optional<Long> head =
        Optional.ofNullable(checked.table()).map(Table::currentSnapshot).map(Snapshot::snapshotId);
    OverwriteFiles overwrite =
        commit
            .newOverwrite()
            .overwriteByRowFilter(PartitionValues.filterOf(output, commit.table().schema()))
            .set(Ledger.propertyOf(output), upload.run())
            // Iceberg asks this again whenever it retries on a newer state of the table.
            .validateWith(
                ancestors ->
                    StreamSupport.stream(ancestors.spliterator(), false)
                        .findFirst()
                        .map(Snapshot::snapshotId)
                        .equals(head));
    upload.dataFiles().forEach(overwrite::addFile);
    overwrite.commit();
    commit.updateProperties().set(Ledger.propertyOf(output), upload.run()).commit();
  }

  /**
   * Returns if the table has the upload. Whatever the catalog answered, a failure is looked up,
   * since the answer to a commit can be lost.
   */
  private void commit(Transaction commit, Upload upload, IcebergCatalog catalog)
      throws IOException {
    work.checkHeld();
    uncommitted = null;
    try {
      commit.commitTransaction();
    } catch (RuntimeException failure) {
      if (isCommitted(upload, catalog)) {
        return;
      }
      if (isAConflict(failure)) {
        uncommitted = upload;
        throw failure;
      }
      throw unconfirmed(Message.of("The catalog said: %s", catalog.describe(failure)));
    }
  }

  private TagjoinException unconfirmed(Message cause) {
    return TagjoinException.broken(
            "The commit to %s was not confirmed. The table has the earlier output or the new one."
                + " Run the same command again, which finds out. %s",
            output, cause)
        .coded(ErrorCode.UNCONFIRMED_COMMIT);
  }

  private static boolean isAConflict(RuntimeException failure) {
    return failure instanceof CommitFailedException
        || failure instanceof ValidationException
        || failure instanceof AlreadyExistsException;
  }

  private boolean isCommitted(Upload upload, IcebergCatalog catalog) {
    try {
      return Ledger.of(catalog, output.name()).runOf(output).equals(Optional.of(upload.run()));
    } catch (TagjoinException unreachable) {
      throw unconfirmed(unreachable.message());
    }
  }

  private void discardUpload() throws IOException {
    if (uncommitted != null) {
      uncommitted.discard();
      uncommitted = null;
    }
  }

  /**
   * A commit leaves nothing to complete or undo. This only deletes the reports of runs that are
   * over. Data files are left to the table's own upkeep, since an older snapshot may hold them.
   */
  @Override
  public boolean recover() throws IOException {
    discardUpload();
    for (Path ended : work.ended()) {
      work.discard(ended);
    }
    Ledger ledger = destination.ledger().get();
    if (ledger.table() != null) {
      Path reports = Ledger.reportsOf(ledger.table(), output, conf);
      FileSystem fs = Storage.of(reports, conf);
      try {
        for (FileStatus run : Storage.list(fs, reports)) {
          if (ledger.isOver(run.getPath().getName(), output)) {
            fs.delete(run.getPath(), true);
          }
        }
      } catch (IOException e) {
        progress.say(
            "Could not remove the earlier reports in "
                + Storage.show(reports)
                + ": "
                + Causes.describe(e));
      }
    }
    return false;
  }
}
