/**
 * Opens the bytes of input files, including compressed files and the entries of zip archives. Start
 * with {@link SourceFiles}, which expands archives, and then read {@link Opener}.
 */
package tagjoin.ingest.source;
