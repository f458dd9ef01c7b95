package tagjoin.core.job;

/** The {@code checks} of a table. */
public record TableChecks(long minRows, Allowance maxRejected) {}
