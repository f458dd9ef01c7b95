package tagjoin.validate.proof;

import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.TagjoinException;
import tagjoin.plan.JoinStep;

/** Words the error for any proof that fails. {@code how} names the fault. */
public final class FailedProof {
  private FailedProof() {}

  public static TagjoinException of(JoinStep join, String how) {
    return of("the join with '" + join.right().name() + "'", how);
  }

  /** {@code what} names the step, as in "the unique rows of 'orders'". */
  public static TagjoinException of(String what, String how) {
    return TagjoinException.broken(
            "Validation failed for %s: %s. Run the job again. If this happens again, it is a bug in"
                + " tagjoin.",
            what, how)
        .coded(ErrorCode.PROOF_FAILED);
  }
}
