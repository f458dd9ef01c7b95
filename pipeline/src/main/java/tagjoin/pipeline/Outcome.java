package tagjoin.pipeline;

import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import tagjoin.core.message.Exit;
import tagjoin.core.message.TagjoinException;
import tagjoin.validate.report.Account;
import tagjoin.validate.report.Report;
import tagjoin.validate.report.Reports;

/**
 * How a run or a stage ended.
 *
 * @param account null if the output was up to date, so that nothing ran
 * @param folder the output if it is published; else the work folder, if one was kept
 * @param failure null unless nothing was published because of it
 */
public record Outcome(
    Report report,
    @Nullable Account account,
    @Nullable Path folder,
    @Nullable TagjoinException failure) {
  /** A run that failed before it had a work folder. */
  public static Outcome of(String job, TagjoinException failure) {
    Account account = Account.of(job, failure);
    return new Outcome(Reports.of(account), account, null, failure);
  }

  public Exit exit() {
    return failure == null ? Exit.DONE : failure.exit();
  }
}
