/**
 * Proves that {@code unique} kept the right row for each key, and lost none. Start with {@code
 * UniqueProof}.
 */
package tagjoin.validate.proof.unique;
