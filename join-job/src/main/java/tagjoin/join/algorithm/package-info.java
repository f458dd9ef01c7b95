/**
 * Chooses the algorithm for a kind of join, in {@code JoinAlgorithms}. It is a package of its own
 * so that the interfaces do not depend on their implementations.
 */
package tagjoin.join.algorithm;
