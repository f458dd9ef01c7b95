package tagjoin.core.job;

import org.jspecify.annotations.Nullable;

/** The {@code checks} of a table. Null means not declared. */
public record TableChecks(
    long minRows,
    Allowance maxRejected,
    @Nullable Allowance maxDropped,
    @Nullable Allowance maxFiltered) {}
