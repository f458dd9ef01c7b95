/**
 * The proof of a join by rules. It decides on every row again, by counting candidates, and predicts
 * the result and the rows that the rules leave. Start with {@link
 * tagjoin.validate.proof.match.MatchProof}.
 */
package tagjoin.validate.proof.match;
