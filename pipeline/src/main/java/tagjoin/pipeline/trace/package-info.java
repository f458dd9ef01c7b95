/**
 * Finds the rows with some values in the parts and receipts of many nights, for {@code tagjoin
 * trace}. Read {@link Trace} first.
 */
package tagjoin.pipeline.trace;
