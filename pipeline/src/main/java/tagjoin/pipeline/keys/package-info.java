/**
 * Suggests join keys from a sample of two tables, when {@code join} or {@code diff} is given none.
 * Read {@link KeyGuesses} first.
 */
package tagjoin.pipeline.keys;
