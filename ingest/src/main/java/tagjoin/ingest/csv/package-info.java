/**
 * Reads CSV: infers the dialect and header, rejects malformed records, and detects undeclared
 * footers. Start with {@link CsvFormat}, which sniffs with {@link CsvSniffer} and reads with {@link
 * CsvRecords}.
 */
package tagjoin.ingest.csv;
