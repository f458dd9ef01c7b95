package tagjoin.plan.compare;

import java.util.List;

/**
 * A join's {@code compare}, with every name resolved.
 *
 * @param leftOnly under {@code all}, the columns that the right lacks
 * @param skipsSame whether the result leaves out the pairs that are the same
 */
public record ComparePlan(
    List<ComparedColumn> columns,
    List<String> leftOnly,
    List<String> rightOnly,
    boolean skipsSame) {}
