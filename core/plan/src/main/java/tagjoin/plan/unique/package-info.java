/**
 * Orders a table's files for {@code latest: _file}, by the entries of its path and the numbers in
 * their names. Start with {@code FileOrder}.
 */
package tagjoin.plan.unique;
