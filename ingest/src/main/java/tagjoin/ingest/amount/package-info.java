/** Signed amounts that {@code types} makes from other columns, such as Credit minus Debit. */
package tagjoin.ingest.amount;
