/**
 * Join keys: extracting them from rows, normalizing them so that equal keys have equal bytes, and
 * looking them up in a hash table. Read {@link KeyReader} first, then {@link KeyTable}.
 */
package tagjoin.data.key;
