/**
 * Rows held column by column, as Parquet stores them, with their typed values and dictionaries.
 * Read {@link ColumnBatch} first.
 */
package tagjoin.data.column;
