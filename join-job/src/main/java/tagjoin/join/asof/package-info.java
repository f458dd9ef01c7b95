/**
 * The as-of join, which searches an {@code IntervalTable} if the right rows fit in memory and
 * otherwise sorts both sides for an {@code IntervalSweep}. Start with {@code AsOfAlgorithm}.
 */
package tagjoin.join.asof;
