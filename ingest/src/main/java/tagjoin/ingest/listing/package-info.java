/**
 * Expands each table's paths and globs into files, and records their versions so that a change is
 * detected. Start with {@link Inputs}; {@link Lister} walks the folders.
 */
package tagjoin.ingest.listing;
