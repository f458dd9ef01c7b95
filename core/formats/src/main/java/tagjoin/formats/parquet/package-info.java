/**
 * Parquet as an output format. Read {@link ParquetParts} first. It uses the packages {@code read}
 * and {@code write}, which share {@code page} and {@code schema}.
 */
package tagjoin.formats.parquet;
