/**
 * What the proofs of all kinds of join share: per-key aggregates, their shuffle format, and the
 * interfaces that a kind implements. Start with {@code KeyAggregate} and {@code JoinProof}.
 */
package tagjoin.validate.proof;
