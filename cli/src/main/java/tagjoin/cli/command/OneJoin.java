package tagjoin.cli.command;

import tagjoin.api.Rows;
import tagjoin.api.RunResult;
import tagjoin.cli.terminal.Terminal;
import tagjoin.common.message.ExitCode;
import tagjoin.report.Report;
import tagjoin.spec.JobSpec;
import tagjoin.spec.yaml.JobDraft;

/** What {@code join} or {@code diff} adds to the {@link TwoTables} that they share. */
interface OneJoin {
  /** What a job is written for. */
  enum Purpose {
    /** To be run, for a result that is printed or goes to one file. */
    RESULT,
    /** To be run, for an output that is kept. */
    FOLDER,
    /** To be printed, and run later with no one watching. */
    JOB_FILE
  }

  /**
   * Whether it is {@code diff}, whose key should be unique on both sides, and whose {@link #result}
   * comes from the receipts and so ignores the settings under "output".
   */
  default boolean isDiff() {
    return false;
  }

  default boolean needsAKey() {
    return true;
  }

  /** Adds the settings that its own options stand for. */
  void addTo(JobDraft draft, Purpose purpose);

  /** Adds the settings that hold only where no {@code --set} speaks against them. */
  default void addDefaults(JobDraft draft) {}

  /** Adds the settings that depend on {@code job}, in which each {@code --set} is applied. */
  default void complete(JobDraft draft, JobSpec job) {}

  /** What it prints, or writes to one file. */
  default Rows result(RunResult run) {
    return run.rows();
  }

  /** Prints a closing line after a run that went well, if it has one, and gives the exit code. */
  default ExitCode conclude(Report report, Terminal terminal) {
    return ExitCode.DONE;
  }
}
