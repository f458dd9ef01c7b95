package tagjoin.spec;

import org.jspecify.annotations.Nullable;

/**
 * The {@code checks} of a table. Null means not declared. A flag is true or null, never false,
 * because fingerprints leave out nulls and so stored ones stay valid.
 */
public record TableChecks(
    long minRows,
    Allowance maxRejected,
    @Nullable Allowance maxDropped,
    @Nullable Allowance maxFiltered,
    @Nullable Allowance maxChange,
    @Nullable Boolean allowsRepeatedFiles,
    @Nullable Boolean fresh) {}
