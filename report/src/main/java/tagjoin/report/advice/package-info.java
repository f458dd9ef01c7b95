/**
 * Turns validation's findings into advice: why rows did not match or cells differ, and which
 * setting would fix that. Read {@link Advice} first.
 */
package tagjoin.report.advice;
