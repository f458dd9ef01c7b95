package tagjoin.spec;

import org.jspecify.annotations.Nullable;

/** The {@code checks} of a join. Null means not declared, nor implied by {@code compare}. */
public record JoinChecks(
    @Nullable Allowance maxUnmatchedLeft,
    @Nullable Allowance maxUnmatchedRight,
    @Nullable Cardinality cardinality,
    @Nullable Allowance maxDifferent,
    @Nullable Allowance maxOpen,
    @Nullable Allowance maxExpired) {}
