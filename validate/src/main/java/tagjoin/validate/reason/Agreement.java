package tagjoin.validate.reason;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import tagjoin.core.job.How;
import tagjoin.core.key.KeyPart;
import tagjoin.core.key.Shapes;
import tagjoin.core.row.Fields;
import tagjoin.core.row.Row;

/**
 * Under which settings of {@code on} two keys are equal, as five bits for each column: as it is
 * compared now, and as text, ignore-case, number and date. A setting is one such bit for each
 * column. So one pass over the keys can tell what any setting would do, before it is known which is
 * advised.
 *
 * <p>"07" and "7" agree as a number. "07" agrees with itself in every way but as a date.
 */
public final class Agreement {
  /** For keys that no setting makes equal. */
  static final long NONE = 0;

  private static final int AS_NOW = 1;
  private static final int AS_TEXT = 2;
  private static final int IN_ANY_CASE = 4;
  private static final int AS_NUMBER = 8;
  private static final int AS_DATE = 16;
  private static final int BITS = 5;
  private static final int MOST_COLUMNS = Long.SIZE / BITS;

  private final List<KeyPart> parts;

  public Agreement(List<KeyPart> parts) {
    this.parts = parts;
  }

  /** The setting that makes these changes, by position in {@code on}; empty if none can. */
  public OptionalLong setting(Map<Integer, How> changes) {
    if (!changes.keySet().stream().allMatch(this::canChange)) {
      return OptionalLong.empty();
    }
    long setting = 0;
    for (int column = 0; column < Math.min(parts.size(), MOST_COLUMNS); column++) {
      How how = changes.get(column);
      setting |= at(column, how == null ? AS_NOW : bitOf(how));
    }
    return OptionalLong.of(setting);
  }

  public static boolean holds(long agreement, long setting) {
    return (agreement & setting) == setting;
  }

  /**
   * Whether the keys differ in a column that is compared by value, where nothing is a near miss.
   */
  boolean differByValue(List<Spellings> one, List<Spellings> other) {
    for (int column = 0; column < parts.size(); column++) {
      if (!parts.get(column).isText()
          && !one.get(column).written.equals(other.get(column).written)) {
        return true;
      }
    }
    return false;
  }

  long between(List<Spellings> one, List<Spellings> other) {
    long agreement = 0;
    for (int column = 0; column < parts.size(); column++) {
      int ways = waysOf(one.get(column), other.get(column)) & (canChange(column) ? -1 : AS_NOW);
      if (ways == 0) {
        return NONE;
      }
      agreement |= at(column, ways);
    }
    return agreement;
  }

  /** The settings under which a key can still be read, and so still matches itself. */
  public long withItself(Row key) {
    long agreement = 0;
    for (int column = 0, start = key.start(); start < key.end(); column++) {
      int end = Fields.endOf(key.bytes(), start);
      agreement |= at(column, canChange(column) ? waysOf(key.bytes(), start, end, column) : AS_NOW);
      start = end + 1;
    }
    return agreement;
  }

  /** Every matched key comes here, so the usual shapes make no string. */
  private int waysOf(byte[] bytes, int start, int end, int column) {
    int anyText = AS_NOW | AS_TEXT | IN_ANY_CASE;
    if (Shapes.isIsoDate(bytes, start, end)) {
      return anyText | AS_DATE;
    }
    boolean digits = Shapes.isDigits(bytes, start, end);
    boolean mayBePadding = bytes[start] <= ' ' && parts.get(column).how() == How.EXACT;
    if (mayBePadding
        || Shapes.mayBeADate(bytes, start, end)
        || (!digits && Shapes.mayBeANumber(bytes, start, end))) {
      Spellings value = new Spellings(bytes, start, end);
      return waysOf(value, value);
    }
    return digits ? anyText | AS_NUMBER : anyText;
  }

  private static int waysOf(Spellings a, Spellings b) {
    // A key of only padding is null as text, but Parquet's empty string is a value.
    boolean present = !a.tidy.isEmpty() || (a.written.isEmpty() && b.written.isEmpty());
    return (a.written.equals(b.written) ? AS_NOW : 0)
        | (present && a.tidy.equals(b.tidy) ? AS_TEXT : 0)
        | (present && a.caseless.equals(b.caseless) ? IN_ANY_CASE : 0)
        | (a.number != null && a.number.equals(b.number) ? AS_NUMBER : 0)
        | (a.date != null && a.date.equals(b.date) ? AS_DATE : 0);
  }

  private boolean canChange(int column) {
    return column < MOST_COLUMNS && parts.get(column).isText();
  }

  private static long at(int column, int ways) {
    return column < MOST_COLUMNS ? (long) ways << (BITS * column) : 0;
  }

  private static int bitOf(How how) {
    return switch (how) {
      case EXACT -> AS_NOW;
      case TEXT -> AS_TEXT;
      case IGNORE_CASE -> IN_ANY_CASE;
      case NUMBER -> AS_NUMBER;
      case DATE -> AS_DATE;
    };
  }
}
