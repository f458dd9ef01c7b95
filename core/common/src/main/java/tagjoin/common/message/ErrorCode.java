package tagjoin.common.message;

import java.util.Locale;

/** The report's {@code error_code}. Schedulers act on these names, so none is ever changed. */
public enum ErrorCode {
  /** A table's path finds no file. */
  MISSING_INPUT,
  /** A file is still being copied or written. */
  INCOMPLETE_INPUT,
  DAMAGED_INPUT,
  UNKNOWN_COLUMN,
  /** Another output is there, and the run was not allowed to replace it. */
  OUTPUT_EXISTS,
  /** Another run is working on the same output. */
  OUTPUT_LOCKED,
  /** The run would lose or double a row that waits, or would build on a night that may have. */
  BROKEN_CHAIN,
  CHECK_FAILED,
  PROOF_FAILED,
  /** The catalog did not say whether it took a commit, so the output may be published. */
  UNCONFIRMED_COMMIT,
  OUT_OF_MEMORY,
  INTERRUPTED,
  /** Any other mistake in the command or the job. */
  INVALID_JOB,
  /** Any other fault in the data. */
  INVALID_DATA,
  /** Any other failure of a disk, the cluster or tagjoin itself. */
  SYSTEM_ERROR;

  static ErrorCode defaultFor(ExitCode exit) {
    return switch (exit) {
      case WRONG_JOB -> INVALID_JOB;
      case UNFIT_DATA -> INVALID_DATA;
      case BROKEN, DONE -> SYSTEM_ERROR;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
