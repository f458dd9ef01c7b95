package tagjoin.validate.findings;

import tagjoin.validate.diagnose.NearMiss;

/**
 * The unmatched rows of one side that the same change to {@code on} would match.
 *
 * @param example the earliest of them
 * @param first the origin of that example
 */
public record SuggestedFix(NearMiss example, long rows, long first) {
  public static SuggestedFix of(NearMiss miss, long rows, long first) {
    return new SuggestedFix(
        new NearMiss(
            KeyCount.shortened(miss.key()), KeyCount.shortened(miss.partner()), miss.differences()),
        rows,
        first);
  }

  SuggestedFix plus(SuggestedFix other) {
    int order =
        first != other.first
            ? Long.compare(first, other.first)
            : example.key().toString().compareTo(other.example.key().toString());
    return new SuggestedFix(
        order <= 0 ? example : other.example, rows + other.rows, Math.min(first, other.first));
  }
}
