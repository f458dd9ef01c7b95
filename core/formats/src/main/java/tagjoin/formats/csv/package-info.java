/**
 * Reads and writes CSV as bytes, with no string for a typical record. Read {@link CsvReader} first,
 * which says when each decoder is used, then {@link CsvWriter}.
 */
package tagjoin.formats.csv;
