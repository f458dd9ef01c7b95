/**
 * The join stage's driver, which chooses each join's strategy, fuses broadcasts and runs the
 * MapReduce jobs. Start with {@code JoinStage}.
 */
package tagjoin.join;
