package tagjoin.core.plan;

import java.util.List;
import tagjoin.core.compare.ComparedColumn;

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
