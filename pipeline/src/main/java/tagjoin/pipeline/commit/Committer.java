package tagjoin.pipeline.commit;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import tagjoin.data.type.Column;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.Inputs;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.report.Report;
import tagjoin.report.history.History;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.DatedPath;
import tagjoin.spec.JobSpec;
import tagjoin.validate.check.Verdict;

/**
 * The place where one output is published, and where its earlier nights are. The pipeline knows an
 * output only through this contract. Every implementation promises:
 *
 * <ol>
 *   <li><b>One commit point.</b> A reader sees the earlier output or the new one, whole, and never
 *       a part of either. While one replaces the other, a reader may find neither.
 *   <li><b>The report goes with the rows.</b> The report and the receipts appear at the same
 *       instant, and can be found for as long as the rows can.
 *   <li><b>Running again finishes the work.</b> After a crash at any point, {@link Commit#recover}
 *       leaves one of the two outputs in place.
 *   <li><b>One writer.</b> A run that has lost the lock of its {@link WorkFolder} commits nothing.
 *   <li><b>Only our own is replaced.</b> Whatever tagjoin did not publish is never deleted.
 * </ol>
 *
 * <p>Only a {@link Commit} writes. Every method here just reads, and needs no lock. A committer may
 * answer from what it first saw, until {@link #begin} or a commit.
 */
public interface Committer {
  /** The path that identifies the output. Its work folder lies beside it. */
  Path path();

  /** What messages call the output. */
  String name();

  /** The folder of the published output's report and receipts. */
  Path reportFolder() throws IOException;

  /**
   * Throws if the place cannot take an output with these columns. Returns any check of them that
   * fails.
   */
  Verdict checkColumns(JobSpec job, List<Column> columns) throws IOException;

  /**
   * Lists the job's input files, and keeps the job from reading this output or its earlier ones by
   * accident.
   */
  Inputs listInputs(JobSpec job, Engine engine, FileVersions fileVersions) throws IOException;

  /** Whether a commit would replace nothing. */
  boolean isVacant() throws IOException;

  /**
   * Returns the published report if the output is intact and was made from the same inputs and
   * settings, so that nothing need run. Returns empty if the run should commit. Throws if something
   * is there that the run may not replace.
   */
  Optional<Report> upToDate(Report.Provenance wanted, boolean replace) throws IOException;

  /**
   * Starts a commit. The caller must hold the lock of {@code work}, and must call {@link
   * Commit#recover} next.
   */
  Commit begin(WorkFolder work, Progress progress);

  /** The published output's report and receipts. */
  Optional<RunFiles> published() throws IOException;

  /**
   * Returns the report and receipts of a run that stopped after the last publish, if there is one
   * and this user may read them.
   */
  Optional<RunFiles> stopped() throws IOException;

  /**
   * Checks the published output's files and row counts against its report. Throws if there is no
   * output.
   */
  Verification verify() throws IOException;

  /** The job's outputs for dates before this one's, the latest first. */
  History history(JobSpec job) throws IOException;

  /** The places of all the job's nights whose paths are written like {@code dated}. */
  DatedNights datedNights(JobSpec job, DatedPath dated) throws IOException;

  /** Finds every output at or below this path, for a path that holds the nights of one table. */
  Nights nights() throws IOException;
}
