/**
 * What the Parquet reader and writer share at the level of a page: the PLAIN and RLE/bit-packing
 * encodings. Read {@link PhysicalLayout} first.
 */
package tagjoin.formats.parquet.page;
