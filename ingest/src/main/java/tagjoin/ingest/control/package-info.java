/**
 * Holds a table to its control file: a small file beside the data with its count of rows, its sums
 * or its digest. Start with {@link ControlCheck}.
 */
package tagjoin.ingest.control;
