package tagjoin.validate.proof.compare;

import tagjoin.plan.JoinStep;
import tagjoin.plan.result.StoredRows;
import tagjoin.spec.Cardinality;
import tagjoin.spec.Side;
import tagjoin.validate.findings.Findings;

/**
 * A cheaper proof for a one-to-one {@code compare} of two tables that are mostly the same. {@code
 * ValidationJob} tries it first, and runs the full proof if it is not conclusive.
 *
 * <ol>
 *   <li>{@link SuspectKeys} marks the keys of all rows that the join set aside. Rows with those
 *       keys get the full proof.
 *   <li>{@link UnchangedRows} adds up each side's other rows in one checksum of keys and compared
 *       cells. It shuffles only the left's keys, with no aggregate.
 *   <li>{@link DistinctKeys} counts the distinct keys among those.
 *   <li>If the two checksums are equal and the keys are distinct, then the rows pair off one to one
 *       and every pair is the same.
 * </ol>
 */
public final class ShortProof {
  /** On a smaller table it saves too little to be worth the risk of a second job. */
  private static final long LEAST_ROWS = 10_000;

  /** The join may have set aside at most one part in this many of the tables' bytes. */
  private static final int MOSTLY_THE_SAME = 8;

  private ShortProof() {}

  public static boolean isWorthTrying(
      JoinStep step, StoredRows left, StoredRows right, long setAsideBytes, long memory) {
    return step.skipsSame()
        && step.kind().matchesByKeysAlone()
        && step.spec().checks().cardinality() == Cardinality.ONE_TO_ONE
        && left.count() >= LEAST_ROWS
        && setAsideBytes <= Math.min(memory, (left.bytes() + right.bytes()) / MOSTLY_THE_SAME);
  }

  /**
   * Whether the full proof can be skipped. Any near miss rules that out, since advice about it
   * needs every key counted.
   */
  public static boolean isConclusive(Findings findings) {
    return findings.unchanged().pairOff()
        && Side.BOTH.stream().allMatch(side -> findings.side(side).fixes().isEmpty());
  }

  /** Counts the unchanged rows as matched, and their pairs as the same. */
  public static void addUnchangedRows(Findings findings) {
    long pairs = findings.unchanged().rows(Side.LEFT).rows();
    Side.BOTH.forEach(side -> findings.side(side).addMatched(pairs));
    findings.compared().addUnchanged(pairs);
  }
}
