/**
 * The {@code tagjoin} command, a thin layer over the Java API. Read {@link Main} first. The other
 * two classes here are programs that the build and the launcher run.
 */
package tagjoin.cli;
