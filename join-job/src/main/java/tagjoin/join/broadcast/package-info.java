/**
 * The mapper and reducer of the {@code broadcast} strategy, which runs one join or several fused
 * joins in each map task. Start with {@code BroadcastMapper}, then {@code JoinOperator}.
 */
package tagjoin.join.broadcast;
