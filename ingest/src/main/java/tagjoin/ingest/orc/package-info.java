/**
 * Reads ORC files as tables, split by stripes, and decodes only the columns that the job needs.
 * Start with {@link OrcFormat}.
 */
package tagjoin.ingest.orc;
