/**
 * Byte buffers, and routines that read, write and hash them a word at a time. Read {@link Bytes}
 * first, then {@link Swar}.
 */
package tagjoin.data.bytes;
