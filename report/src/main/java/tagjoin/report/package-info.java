/**
 * The report of a run, as {@code _report.json} stores it and the Java API returns it. Read {@link
 * Report}. The subpackages build it, render it as a page, and compare it with earlier ones.
 */
package tagjoin.report;
