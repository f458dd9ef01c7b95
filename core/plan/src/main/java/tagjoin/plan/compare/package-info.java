/**
 * Plans a join's {@code compare}, and compares the cells of matched rows for the join and for
 * validation. Start with {@code PairComparator}.
 */
package tagjoin.plan.compare;
