/**
 * Receipts, the files beside an output that keep its unmatched, rejected and dropped rows and its
 * differing cells. Read {@link Receipts} first.
 */
package tagjoin.formats.receipt;
