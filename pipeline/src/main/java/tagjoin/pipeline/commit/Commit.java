package tagjoin.pipeline.commit;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import tagjoin.report.Report;
import tagjoin.report.summary.RunSummary;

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
   * Publishes the proved parts with their receipts, page and report. If it throws, the commit may
   * or may not have happened. {@link #recover} must follow in either case, and the next run finds
   * out.
   *
   * @param temporary whether the command deletes this output before it ends, so that it need not
   *     survive a power cut
   */
  Report publish(
      RunSummary summary,
      String page,
      Report.Provenance provenance,
      boolean replace,
      boolean temporary)
      throws IOException;

  /**
   * Completes or undoes whatever this run or an earlier one began to publish. It can itself be cut
   * short and repeated. Returns whether it has put an earlier output back.
   */
  boolean recover() throws IOException;
}
