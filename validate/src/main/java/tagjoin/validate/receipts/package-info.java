/**
 * Writes the files of unmatched, rejected and dropped rows, and of differing cells. Start with
 * {@code ReceiptWriter}.
 */
package tagjoin.validate.receipts;
