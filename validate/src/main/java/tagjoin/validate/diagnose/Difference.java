package tagjoin.validate.diagnose;

import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import tagjoin.data.key.How;
import tagjoin.data.text.Ignore;

/**
 * How two values of a key column differ while meaning the same, as "007" and "7" do.
 *
 * @param fix the comparison under which they match, if there is one
 * @param chain the shortest chain of {@code ignore-} rules under which they do, for a column that
 *     also holds other text
 */
public record Difference(Reason reason, @Nullable How fix, @Nullable How chain) {
  private static final How ZEROS = How.ignoring(Ignore.LEADING_ZEROS);

  /** Null if the two values, which are not equal, are simply different. */
  static @Nullable Difference between(Spellings a, Spellings b) {
    if (a.tidy.equals(b.tidy)) {
      return a.tidy.isEmpty() ? null : fixedBy(Reason.SPELLING, How.TEXT);
    }
    if (a.caseless.equals(b.caseless)) {
      return fixedBy(Reason.LETTER_CASE, How.ignoring(Ignore.CASE));
    }
    // Punctuation is part of a number or a date: 1.5 is no misspelt 15.
    if (a.number != null && b.number != null) {
      return a.number.equals(b.number)
          ? new Difference(
              Reason.NUMBER_FORMAT,
              How.NUMBER,
              a.agreesWith(b, IgnoreCombinations.numberOf(ZEROS)) ? ZEROS : null)
          : null;
    }
    if (a.date != null && b.date != null) {
      return a.date.equals(b.date) ? new Difference(Reason.DATE_FORMAT, How.DATE, null) : null;
    }
    if (a.isFigure() && b.isFigure()) {
      return Collections.disjoint(a.figures(), b.figures())
          ? null
          : new Difference(Reason.NUMBER_FORMAT, null, null);
    }
    for (int chain : IgnoreCombinations.BY_LENGTH) {
      if (a.agreesWith(b, chain) && Arrays.equals(a.pictures(), b.pictures())) {
        return fixedBy(Reason.SPELLING, IgnoreCombinations.how(chain));
      }
    }
    return null;
  }

  private static Difference fixedBy(Reason reason, How chain) {
    return new Difference(reason, chain, chain);
  }
}
