/**
 * Proves that {@code compare} found exactly the pairs that differ. Start with {@code PairSum}, then
 * {@code PairAudit}.
 */
package tagjoin.validate.proof.compare;
