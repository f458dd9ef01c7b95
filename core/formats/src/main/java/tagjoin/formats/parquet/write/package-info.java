/**
 * Writes rows as Parquet files. These classes encode the common types a batch at a time, and
 * parquet-java compresses the pages and writes the footer. Read {@link PartWriter} first.
 */
package tagjoin.formats.parquet.write;
