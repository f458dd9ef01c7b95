/**
 * The join by rules. A rule is a shuffle on its key and a sweep in order, over the rows that are
 * left. Rules whose keys nest share one MapReduce job. Start with {@link
 * tagjoin.join.match.RuleJobs}.
 */
package tagjoin.join.match;
