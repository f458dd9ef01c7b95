/**
 * The counts, checksums and examples that tasks gather about a join, which the checks and the
 * report read. Start with {@code Findings}.
 */
package tagjoin.validate.findings;
