package tagjoin.validate.reason;

import java.util.Collections;
import org.jspecify.annotations.Nullable;
import tagjoin.core.job.How;

/**
 * How two values of a key column differ while meaning the same.
 *
 * @param cure the comparison under which they match, if there is one
 */
public record Difference(Reason reason, @Nullable How cure) {
  /** Null if the two values, which are not equal, are simply different. */
  static @Nullable Difference between(Spellings a, Spellings b) {
    if (a.tidy.equals(b.tidy)) {
      return new Difference(Reason.SPELLING, a.tidy.isEmpty() ? null : How.TEXT);
    }
    if (a.caseless.equals(b.caseless)) {
      return new Difference(Reason.LETTER_CASE, How.IGNORE_CASE);
    }
    // Punctuation is part of a number or a date: 1.5 is no misspelt 15.
    if (a.number != null && b.number != null) {
      return a.number.equals(b.number) ? new Difference(Reason.NUMBER_FORMAT, How.NUMBER) : null;
    }
    if (a.date != null && b.date != null) {
      return a.date.equals(b.date) ? new Difference(Reason.DATE_FORMAT, How.DATE) : null;
    }
    if (a.isFigure() && b.isFigure()) {
      return Collections.disjoint(a.figures(), b.figures())
          ? null
          : new Difference(Reason.NUMBER_FORMAT, null);
    }
    return !a.letters().isEmpty() && a.letters().equals(b.letters())
        ? new Difference(Reason.SPELLING, null)
        : null;
  }
}
