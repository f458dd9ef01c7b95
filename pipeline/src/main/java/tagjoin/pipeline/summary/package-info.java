/**
 * The text that is printed for a run and for a plan. Read {@link SummaryLines} first. {@link
 * PlanLines} is its counterpart for {@code tagjoin plan}.
 */
package tagjoin.pipeline.summary;
