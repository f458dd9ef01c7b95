/**
 * Predicts the count and checksum of a join's output, and computes those of the rows that it wrote.
 * Start with {@code Prediction}.
 */
package tagjoin.validate.proof.output;
