/**
 * Reads text in which each column takes the same characters of every line. Start with {@link
 * FixedWidthFormat}.
 */
package tagjoin.ingest.fixedwidth;
