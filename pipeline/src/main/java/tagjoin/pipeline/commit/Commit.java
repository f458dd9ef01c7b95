package tagjoin.pipeline.commit;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import tagjoin.report.Report;
import tagjoin.report.summary.RunSummary;
import tagjoin.storage.StoredFile;

/**
 * Publishes one run's output while the run holds the lock of its work folder. {@link Committer}
 * states the contract.
 */
public interface Commit {
  /**
   * Creates the folder in which the join writes its parts, with the permissions that the output's
   * readers will need.
   */
  void makeFolderForParts(Path folder) throws IOException;

  /**
   * Returns a text that changes whenever new parts would get other permissions. The join is then
   * redone.
   */
  String rightsFingerprint() throws IOException;

  /**
   * Starts whatever can be done with the parts while they are validated, in a run that goes on to
   * publish. The caller closes the result after validation.
   */
  default Closeable prepare(List<StoredFile> parts) {
    return () -> {};
  }

  /**
   * Publishes the proved parts with their receipts, page and report. If it throws, the commit may
   * or may not have happened. {@link #recover} must follow in either case, and the next run finds
   * out.
   *
   * @param replace whether an earlier output may be replaced. {@link Committer#upToDate} has
   *     refused one already, so this matters only to a committer that cannot tell whether one came
   *     since
   */
  Report publish(RunSummary summary, String page, Report.Provenance provenance, boolean replace)
      throws IOException;

  /**
   * Completes or undoes whatever this run or an earlier one began to publish. It can itself be cut
   * short and repeated. Returns whether it has put an earlier output back.
   */
  boolean recover() throws IOException;
}
