/**
 * A join's {@code match}, with every name resolved: what each rule reads of a row. The join and
 * validation each decide by themselves which rows match. Start with {@link
 * tagjoin.plan.match.MatchPlan}.
 */
package tagjoin.plan.match;
