/**
 * Resolves a job's names to positions before any row is read. Start with {@code Plan}, whose steps
 * are each a {@code UniqueStep} or a {@code JoinStep}.
 */
package tagjoin.plan;
