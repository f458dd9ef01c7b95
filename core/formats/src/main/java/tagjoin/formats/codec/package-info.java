/**
 * Compression of CSV files with gzip, bzip2 and zstd, for inputs and outputs alike. Read {@link
 * Codecs} first.
 */
package tagjoin.formats.codec;
