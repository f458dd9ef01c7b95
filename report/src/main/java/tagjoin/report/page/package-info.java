/**
 * Renders {@code _report.html}, the page that shows what became of every row of a run. Read {@link
 * Page} first, beside its template {@code page.html}.
 */
package tagjoin.report.page;
