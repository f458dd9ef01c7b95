/**
 * Sends a command's rows to their destination. {@link Printout} prints them on standard output, and
 * {@link OneFile} writes a single file atomically.
 */
package tagjoin.cli.export;
