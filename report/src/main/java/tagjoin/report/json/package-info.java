/**
 * Reads {@code _report.json} back from a published folder, for the code that verifies, exports or
 * replaces an output. Its one class is {@link ReportFiles}.
 */
package tagjoin.report.json;
