/**
 * What {@code compare} adds to a join: classifying each pair, and refusing repeated keys. Start
 * with {@code PairClassifier}.
 */
package tagjoin.join.compare;
