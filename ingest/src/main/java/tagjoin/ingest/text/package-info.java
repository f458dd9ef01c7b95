/**
 * Reads splits of line-based text for CSV, JSON Lines and workbooks. It handles encodings, split
 * boundaries, blank lines and declared footers. Start with {@link TextSplitReader}.
 */
package tagjoin.ingest.text;
