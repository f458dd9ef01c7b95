/**
 * The join by rules. Each rule is one MapReduce job over the rows that are left: a shuffle on its
 * key, and a sweep in order. Start with {@link tagjoin.join.match.RuleJobs}.
 */
package tagjoin.join.match;
