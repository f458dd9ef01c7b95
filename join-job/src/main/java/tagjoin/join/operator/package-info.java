/**
 * What all join algorithms and strategies share: their interfaces, their settings and the writing
 * of results. Start with {@code JoinAlgorithm}, then {@code Emitter}.
 */
package tagjoin.join.operator;
