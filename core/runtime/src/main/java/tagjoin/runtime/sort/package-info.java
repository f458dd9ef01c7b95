/**
 * An external sort that groups rows by key inside one task, and spills to disk when they do not
 * fit. Start with {@code KeySorter}.
 */
package tagjoin.runtime.sort;
