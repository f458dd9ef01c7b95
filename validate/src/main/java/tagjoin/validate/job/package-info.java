/**
 * The mapper and reducer that validate joins. Start with {@code InputAudit} for the map side, and
 * {@code JoinAudit} for the reduce side.
 */
package tagjoin.validate.job;
