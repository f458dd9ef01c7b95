package tagjoin.api;

import tagjoin.report.Report;

/**
 * One line of a job's history.
 *
 * @param night the output's path from the table's folder, such as {@code day=2026-01-31}
 * @param report that of the published output, or of a later run that stopped
 * @param stale whether it is published, and must be redone since an earlier night's open rows have
 *     changed
 */
public record PastRun(String night, Report report, boolean stale) {}
