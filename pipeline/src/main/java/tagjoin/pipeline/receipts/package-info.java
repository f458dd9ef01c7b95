/**
 * Reads a finished run's parts and receipts back as tables, for {@code show}, {@code join} and
 * {@code diff}. Read {@link Listing} first, then {@link LastRun}.
 */
package tagjoin.pipeline.receipts;
