/**
 * Gathers the results of all stages into one value, from which the report, the page and the printed
 * summary are made. Read {@link RunSummary} first.
 */
package tagjoin.report.summary;
