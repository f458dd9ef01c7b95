/**
 * Brings in the rows that the night before left open. Start with {@link OpenRows}, which checks and
 * matches their columns, and then {@link OpenRowsJob}.
 */
package tagjoin.ingest.open;
