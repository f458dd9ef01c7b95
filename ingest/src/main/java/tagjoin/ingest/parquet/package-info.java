/**
 * Reads Parquet files as tables, split by ranges of rows, and decodes only the columns that the job
 * needs. Start with {@link ParquetFormat}.
 */
package tagjoin.ingest.parquet;
