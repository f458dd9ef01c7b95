/**
 * The hash join on equal keys, in a reducer ({@code GroupJoin}) or in a map task ({@code
 * BroadcastJoin}). Start with {@code EquiAlgorithm}.
 */
package tagjoin.join.equi;
