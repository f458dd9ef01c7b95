/**
 * The Java API, which the command line and the Oozie action use too. Start at {@link Tagjoin}. This
 * package and {@code tagjoin.report.Report} are all that a program should use: every other class
 * may change in any release.
 */
package tagjoin.api;
