/**
 * Everything that the command shows while it runs: messages, progress bars and Hadoop's log. Read
 * {@link Terminal} first.
 */
package tagjoin.cli.terminal;
