/**
 * Keeps the nights of a job with {@code carry} in order, so that each open row is handed on exactly
 * once. Read {@link Chain} first, then {@link OtherRuns}.
 */
package tagjoin.pipeline.chain;
