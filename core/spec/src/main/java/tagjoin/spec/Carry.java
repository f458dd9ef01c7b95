package tagjoin.spec;

import tagjoin.common.message.FileLine;

/**
 * A join's {@code carry}: a left row that finds no partner waits for a later night.
 *
 * @param days a row stops waiting on the first night that is at least so many days after its own
 */
public record Carry(int days, FileLine place) {}
