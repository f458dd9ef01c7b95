/**
 * What the Parquet reader and writer share at the level of a page: column vectors, and the PLAIN
 * and RLE/bit-packing encodings. Read {@link ColumnCells} first.
 */
package tagjoin.formats.parquet.page;
