package tagjoin.validate.check;

import java.util.List;
import java.util.Optional;
import tagjoin.common.message.ErrorCode;
import tagjoin.common.message.Message;
import tagjoin.common.message.Phrases;
import tagjoin.common.message.TagjoinException;
import tagjoin.plan.JoinStep;
import tagjoin.plan.result.Check;
import tagjoin.plan.result.IngestedTable;
import tagjoin.plan.result.JoinResult;
import tagjoin.spec.CheckType;
import tagjoin.spec.Side;
import tagjoin.validate.checksum.RowSum;
import tagjoin.validate.findings.Bridge;
import tagjoin.validate.findings.Findings;
import tagjoin.validate.job.JoinProofs;
import tagjoin.validate.proof.FailedProof;

/** Compares what a step wrote with what its inputs say that it must have written. */
public final class Proof {
  private Proof() {}

  /**
   * Returns the check that passed. A failed proof means a fault in the software or the machine and
   * not in the data, so it throws.
   */
  public static Check of(
      JoinStep step,
      JoinResult.JoinedStep done,
      Findings findings,
      long leftRows,
      long rightRows,
      List<IngestedTable> tables) {
    RowSum predicted = findings.predicted();
    RowSum written = findings.written();
    Optional<String> brokenRule = JoinProofs.of(step).brokenRule(findings);
    if (brokenRule.isPresent()) {
      throw FailedProof.of(step, brokenRule.get());
    }
    if (findings.side(Side.LEFT).rows() != leftRows
        || findings.side(Side.RIGHT).rows() != rightRows) {
      throw FailedProof.of(
          step, "the stored tables do not have as many rows as were written to them");
    }
    if (!findings.setAside().isSameAs(findings.unmatched())) {
      throw FailedProof.of(step, "the rows that it set aside are not the unmatched ones");
    }
    if (step.spec().cancelsRepeats()
        && Side.BOTH.stream()
            .anyMatch(side -> findings.side(side).matched() != findings.compared().pairs())) {
      throw FailedProof.of(step, "it paired a row twice, where repeats must cancel");
    }
    if (Side.BOTH.stream()
        .map(findings::open)
        .anyMatch(open -> !open.written().isSameAs(open.withheld()))) {
      throw FailedProof.of(step, "the rows that it left open are not those that must wait");
    }
    if (!findings.compared().isComplete()) {
      throw FailedProof.of(step, "the pairs that it set aside are not those that differ");
    }
    for (long rows : List.of(written.rows(), done.output().count())) {
      if (rows != predicted.rows()) {
        String wrote = "it wrote " + Phrases.count(rows, "row");
        throw FailedProof.of(
            step, wrote + " where its tables give " + Phrases.number(predicted.rows()));
      }
    }
    if (!done.pipelined() && written.checksum() != predicted.checksum()) {
      throw FailedProof.of(
          step, "the checksum of its rows is wrong, so a row is altered or wrongly paired");
    }

    if (Side.BOTH.stream().allMatch(side -> findings.side(side).repeatedKeyCount() == 0)
        && Bridge.all(step, findings.compared()).stream()
            .anyMatch(sums -> sums.repeats().signum() != 0)) {
      throw FailedProof.of(
          step, "its differences do not add up to the gap between the two tables' totals");
    }
    if (!findings.rejectedAreThoseOf(tables)) {
      throw FailedProof.of(step, "the stored rejected rows are not those that ingest rejected");
    }
    String how =
        done.pipelined()
            ? "passed to the next join, whose proof covers their values"
            : "read back, with the count and checksum that the tables predict";
    Message finding = Message.of("%s %s.", Phrases.count(written.rows(), "row"), how);
    return new Check(CheckType.PROOF, step.right().name(), true, finding);
  }

  /** Returns the error for fused joins that ran in a larger heap than validation has now. */
  public static TagjoinException cannotFit(JoinStep first) {
    return TagjoinException.broken(
            "The joins from '%s' on ran in one pass, and validating them needs more memory than is"
                + " available now.",
            first.right().name())
        .coded(ErrorCode.OUT_OF_MEMORY);
  }
}
