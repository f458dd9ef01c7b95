/**
 * Writes an output or a receipt as a single CSV, TSV, Parquet or Excel file, for {@code --out} and
 * {@code --to}. Read {@link Export} first.
 */
package tagjoin.pipeline.export;
