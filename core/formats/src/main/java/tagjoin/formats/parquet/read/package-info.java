/**
 * Reads Parquet files as rows. parquet-java fetches the pages, and these classes decode the common
 * encodings a batch at a time. Read {@link ParquetFile} first, then {@link ParquetBatches}.
 */
package tagjoin.formats.parquet.read;
