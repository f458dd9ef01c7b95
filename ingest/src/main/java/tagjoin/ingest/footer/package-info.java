/**
 * Checks the row counts and sums in a file's footer, such as "Total,1234.50", against its rows.
 * Start with {@link FooterCheck}; {@link FooterLine} matches one declared line.
 */
package tagjoin.ingest.footer;
