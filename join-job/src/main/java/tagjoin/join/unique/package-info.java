/**
 * The MapReduce job that keeps one row for each key of a table with {@code unique}. Start with
 * {@code UniqueJob}, then {@code LatestRows}.
 */
package tagjoin.join.unique;
