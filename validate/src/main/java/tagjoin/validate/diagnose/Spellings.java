package tagjoin.validate.diagnose;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.text.Dates;
import tagjoin.data.text.Notation;
import tagjoin.data.text.NumberParser;
import tagjoin.data.text.Texts;

/**
 * One value of a key in each normalized form: as text, as a number and as a date. They are computed
 * once, since the value is compared with many others.
 */
final class Spellings {
  private static final Pattern FIGURE = Pattern.compile("[+-]?[\\d.,]++");
  private static final List<Notation> NOTATIONS =
      List.of(Notation.ofNumbers('.', ','), Notation.ofNumbers(',', '.'));

  /** A key holds a null only under "nulls: equal". */
  final boolean isNull;

  final String written;
  final String tidy;
  final String caseless;
  final @Nullable String number;
  final @Nullable LocalDate date;
  private String @Nullable [] forms;
  private @Nullable Boolean isFigure;
  private @Nullable Set<String> figures;

  Spellings(byte[] bytes, int start, int end) {
    isNull = start == end;
    written = Objects.requireNonNullElse(Fields.value(bytes, start, end), "");
    tidy = Texts.tidy(written);
    caseless = Texts.caseless(tidy);
    number = NumberParser.canonical(tidy);
    date = Dates.read(tidy);
  }

  static List<Spellings> of(Row key) {
    List<Spellings> values = new ArrayList<>();
    for (int at = key.start(); at < key.end(); ) {
      int end = Fields.endOf(key.bytes(), at);
      values.add(new Spellings(key.bytes(), at, end));
      at = end + 1;
    }
    return values;
  }

  /** What one of the {@link IgnoreCombinations} makes of it. */
  private String under(int chain) {
    forms = forms == null ? IgnoreCombinations.formsOf(tidy) : forms;
    return forms[chain];
  }

  /** Whether the two are equal, and not empty, under one of the {@link IgnoreCombinations}. */
  boolean agreesWith(Spellings other, int chain) {
    return !under(chain).isEmpty() && under(chain).equals(other.under(chain));
  }

  /**
   * Returns its emoji and similar symbols. They are not letters, but values that differ in them are
   * no near misses.
   */
  int[] pictures() {
    return tidy.codePoints().filter(c -> Character.getType(c) == Character.OTHER_SYMBOL).toArray();
  }

  /** Whether it has only digits and the marks of numbers. */
  boolean isFigure() {
    isFigure = isFigure == null ? FIGURE.matcher(tidy).matches() : isFigure;
    return isFigure;
  }

  /** The numbers that it may be, whichever marks it uses. */
  Set<String> figures() {
    if (figures == null) {
      figures = number != null ? Set.of(number) : Marks.readings(tidy, NOTATIONS).keySet();
    }
    return figures;
  }
}
