/** Recomputes the rows between fused joins, which were never stored. Start with {@code Replay}. */
package tagjoin.validate.proof.replay;
