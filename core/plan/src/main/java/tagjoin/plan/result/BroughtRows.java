package tagjoin.plan.result;

import org.jspecify.annotations.Nullable;

/**
 * The open rows that a run took from the night before. They are rows of one table, which its counts
 * and checks leave out.
 *
 * @param night that night, as in 2026-01-30
 * @param started when the run that published it began
 * @param nights how many nights the chain had up to that one
 * @param digest that night's, which covers both sides; see {@code OpenIndex#digestOfBoth}
 */
public record BroughtRows(
    String table,
    String night,
    @Nullable String started,
    int nights,
    String digest,
    StoredRows rows) {}
