/**
 * The {@code tagjoin} command, a thin layer over the Java API. Read {@link Main} first. {@link
 * Completion} is a program that the build runs, and {@link WarmUp} one that the launcher runs.
 */
package tagjoin.cli;
