/**
 * Compares a run with the reports of the job's earlier nights, to catch a short delivery, a
 * repeated file or a changed schema. Read {@link HistoryChecker} first.
 */
package tagjoin.report.history;
