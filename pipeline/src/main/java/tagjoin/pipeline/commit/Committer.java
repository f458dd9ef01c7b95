package tagjoin.pipeline.commit;

import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import tagjoin.ingest.listing.FileVersions;
import tagjoin.ingest.listing.Inputs;
import tagjoin.pipeline.work.WorkFolder;
import tagjoin.report.Report;
import tagjoin.report.history.History;
import tagjoin.runtime.Engine;
import tagjoin.runtime.Progress;
import tagjoin.spec.JobSpec;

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
 * <p>Only a {@link Commit} writes. Every method here just reads, and needs no lock.
 */
public interface Committer {
  /** What stands for the output in messages. Its work folder lies beside it. */
  Path path();

  /**
   * Lists the job's input files, and keeps this output and the job's earlier ones apart from them.
   */
  Inputs listInputs(JobSpec job, Engine engine, FileVersions fileVersions) throws IOException;

  /** Whether a commit would replace nothing. */
  boolean isVacant() throws IOException;

  /**
   * The report of an intact output from the same inputs and settings, which makes the run needless.
   * Empty if the run should commit. Throws if something is there that it may not replace.
   */
  Optional<Report> upToDate(Report.Provenance wanted, boolean replace) throws IOException;

  /** Call it once {@code work} is locked, and call {@link Commit#recover} next. */
  Commit begin(WorkFolder work, Progress progress);

  /** The published output's report and receipts. */
  Optional<RunFiles> published() throws IOException;

  /** Those of a run that stopped after that one was published, if this user may read them. */
  Optional<RunFiles> stopped() throws IOException;

  /** Holds the published output to its report. Throws if there is none. */
  Verification verify() throws IOException;

  /** The job's outputs for dates before this one's, the latest first. */
  History history(JobSpec job) throws IOException;

  /** Every output at or below this path, taken as a table of nights. */
  Nights nights() throws IOException;
}
