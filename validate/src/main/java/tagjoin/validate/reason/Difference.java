package tagjoin.validate.reason;

import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tagjoin.core.job.How;
import tagjoin.core.job.Notation;
import tagjoin.core.key.Dates;
import tagjoin.core.key.Numbers;
import tagjoin.core.key.Texts;

/**
 * How two values of a key column differ while meaning the same.
 *
 * @param cure the comparison under which they match, if there is one
 */
public record Difference(Reason reason, @Nullable How cure) {
  private static final Pattern FIGURE = Pattern.compile("[+-]?[\\d.,]++");
  private static final List<Notation> NOTATIONS =
      List.of(new Notation(null, '.', ','), new Notation(null, ',', '.'));

  /** Null if the two values, which are not equal, are simply different. */
  static @Nullable Difference between(String one, String other) {
    String a = Texts.tidy(one);
    String b = Texts.tidy(other);
    if (a.equals(b)) {
      return new Difference(Reason.SPELLING, How.TEXT);
    }
    if (Texts.caseless(a).equals(Texts.caseless(b))) {
      return new Difference(Reason.LETTER_CASE, How.IGNORE_CASE);
    }
    // Punctuation is part of a number or a date: 1.5 is no misspelt 15.
    String number = Numbers.canonical(a);
    if (number != null && Numbers.canonical(b) != null) {
      return number.equals(Numbers.canonical(b))
          ? new Difference(Reason.NUMBER_FORMAT, How.NUMBER)
          : null;
    }
    LocalDate date = Dates.read(a);
    if (date != null && Dates.read(b) != null) {
      return date.equals(Dates.read(b)) ? new Difference(Reason.DATE_FORMAT, How.DATE) : null;
    }
    if (FIGURE.matcher(a).matches() && FIGURE.matcher(b).matches()) {
      return Collections.disjoint(readings(a), readings(b))
          ? null
          : new Difference(Reason.NUMBER_FORMAT, null);
    }
    String letters = Letters.of(a);
    return !letters.isEmpty() && letters.equals(Letters.of(b))
        ? new Difference(Reason.SPELLING, null)
        : null;
  }

  private static List<String> readings(String figure) {
    String plain = Numbers.canonical(figure);
    return plain != null
        ? List.of(plain)
        : NOTATIONS.stream()
            .map(notation -> Numbers.canonical(figure, notation))
            .filter(Objects::nonNull)
            .toList();
  }
}
