package tagjoin.validate.diagnose;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tagjoin.data.text.Notation;
import tagjoin.data.text.NumberParser;
import tagjoin.spec.KeySpec;
import tagjoin.spec.Side;

/**
 * The decimal and thousands marks, for each side, under which two cells such as "1,5" and "1.5" are
 * numbers.
 */
public record Marks(Notation left, Notation right) {
  /** The plain one comes first, so that a side which needs no setting gets none. */
  private static final List<Notation> NOTATIONS =
      List.of(Notation.PLAIN, Notation.ofNumbers('.', ','), Notation.ofNumbers(',', '.'));

  private static final Pattern FIGURE = Pattern.compile("[+-]?[\\d.,]{1,60}");

  /**
   * Returns the marks under which the cells are equal, or else the only ones under which both are
   * numbers.
   */
  static @Nullable Marks of(String left, String right) {
    if (!FIGURE.matcher(left).matches() || !FIGURE.matcher(right).matches()) {
      return null;
    }
    Map<String, Notation> onLeft = readings(left, NOTATIONS);
    Map<String, Notation> onRight = readings(right, NOTATIONS);
    for (Map.Entry<String, Notation> number : onLeft.entrySet()) {
      Notation other = onRight.get(number.getKey());
      if (other != null) {
        return new Marks(number.getValue(), other);
      }
    }
    Notation one = likeliest(onLeft);
    Notation other = likeliest(onRight);
    return one == null || other == null ? null : new Marks(one, other);
  }

  /** Returns each number that the text may mean, with the first notation that gives it. */
  static Map<String, Notation> readings(String text, List<Notation> notations) {
    Map<String, Notation> readings = new LinkedHashMap<>();
    for (Notation notation : notations) {
      String number = NumberParser.canonical(text, notation);
      if (number != null) {
        readings.putIfAbsent(number, notation);
      }
    }
    return readings;
  }

  private static @Nullable Notation likeliest(Map<String, Notation> readings) {
    return readings.size() == 1 || readings.containsValue(Notation.PLAIN)
        ? readings.values().iterator().next()
        : null;
  }

  /** A side that has a notation keeps it, since its cells came here as plain numbers. */
  public KeySpec appliedTo(KeySpec columns) {
    KeySpec changed = left.equals(Notation.PLAIN) ? columns : columns.with(Side.LEFT, left);
    return right.equals(Notation.PLAIN) ? changed : changed.with(Side.RIGHT, right);
  }

  /** A number for each possible value, under which findings count it. */
  public int code() {
    return NOTATIONS.indexOf(left) * NOTATIONS.size() + NOTATIONS.indexOf(right);
  }

  public static Marks ofCode(int code) {
    return new Marks(
        NOTATIONS.get(code / NOTATIONS.size()), NOTATIONS.get(code % NOTATIONS.size()));
  }
}
