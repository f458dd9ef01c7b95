/**
 * The in-memory layout of rows, which every stage shares. A row is a range of a byte array, and
 * rows travel in blocks. Read {@link Fields} first, then {@link Row} and {@link Block}.
 */
package tagjoin.data.row;
