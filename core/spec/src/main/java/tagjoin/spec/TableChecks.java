package tagjoin.spec;

import org.jspecify.annotations.Nullable;

/**
 * The {@code checks} of a table. Null means not declared, and a flag is true or null, so that
 * stored fingerprints stay as they are.
 */
public record TableChecks(
    long minRows,
    Allowance maxRejected,
    @Nullable Allowance maxDropped,
    @Nullable Allowance maxFiltered,
    @Nullable Allowance maxChange,
    @Nullable Boolean allowsRepeatedFiles,
    @Nullable Boolean fresh) {}
