/**
 * Plans a join's {@code as_of}, and reads the interval in which each row is valid. Start with
 * {@code AsOfPlan}.
 */
package tagjoin.plan.asof;
