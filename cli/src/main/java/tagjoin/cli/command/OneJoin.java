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

  String name();

  boolean isOneToOne();

  /** Whether its {@link #result} is the parts, and so follows the settings under "output". */
  boolean printsItsOutput();

  /** Its own settings. */
  void addTo(JobDraft draft, Purpose purpose);

  /** Settings that add to the job as {@code --set} has left it. */
  default void complete(JobDraft draft, JobSpec job) {}

  /** What it prints, or writes to one file. */
  Rows result(RunResult run);

  /** Has the last word on an output that was made. */
  default ExitCode conclude(Report report, Terminal terminal) {
    return ExitCode.DONE;
  }
}
