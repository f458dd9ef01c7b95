package tagjoin.common.message;

import java.util.Arrays;

/** How a command ends. Scripts and schedulers rely on the codes. */
public enum ExitCode {
  /** Published, or already published from the same inputs and settings. */
  DONE(0),
  /** A disk or the cluster failed, or tagjoin has a bug. */
  BROKEN(1),
  /** The command or the job is wrong. */
  WRONG_JOB(2),
  /** The data is not fit to publish. */
  UNFIT_DATA(3);

  private final int code;

  ExitCode(int code) {
    this.code = code;
  }

  public static ExitCode of(int code) {
    return Arrays.stream(values()).filter(exit -> exit.code == code).findFirst().orElseThrow();
  }

  public int code() {
    return code;
  }
}
