/**
 * Resolves column names, and works out the columns of each join's result. Start with {@code Scope},
 * then {@code JoinedColumns}.
 */
package tagjoin.plan.column;
