/**
 * Plans and evaluates a table's {@code where}. Start with {@code Filter}, which {@code RowFilter}
 * applies to rows.
 */
package tagjoin.plan.where;
