package tagjoin.validate.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tagjoin.data.bytes.Digits;
import tagjoin.data.bytes.Utf8;
import tagjoin.data.key.How;
import tagjoin.data.key.KeyPart;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.text.IsoMoments;
import tagjoin.data.text.Texts;

/**
 * Computes the settings of {@code on} under which two keys are equal. Each column has a bit mask,
 * with one bit for the current comparison, one for numbers, one for dates, and one for each of the
 * {@link IgnoreCombinations}. A setting is one such bit for each column. So one pass over the keys
 * can tell what any setting would do, before it is known which will be advised.
 *
 * <p>"07" and "7" agree as numbers and without leading zeros. "07" agrees with itself in every way
 * except as a date. An agreement is written as the columns' masks, joined by dots.
 */
public final class Agreement {
  private static final int AS_NOW = 1;
  private static final int AS_NUMBER = 2;
  private static final int AS_DATE = 4;
  private static final int AS_TEXT = 8;
  private static final int AS_ANY_TEXT = AS_NOW | ((1 << IgnoreCombinations.COUNT) - 1) * AS_TEXT;

  private final List<KeyPart> parts;
  private final int[] own;
  private final PlainLiterals literals = new PlainLiterals();
  private String ownWritten = "";

  public Agreement(List<KeyPart> parts) {
    this.parts = parts;
    this.own = new int[parts.size()];
  }

  /** The setting that makes these changes, by position in {@code on}; empty if none can. */
  public Optional<List<Integer>> setting(Map<Integer, How> changes) {
    return changes.keySet().stream().allMatch(this::canChange)
        ? Optional.of(
            IntStream.range(0, parts.size())
                .mapToObj(column -> bitOf(changes.get(column)))
                .toList())
        : Optional.empty();
  }

  public static boolean holds(String agreement, List<Integer> setting) {
    String[] columns = agreement.split("\\.", -1);
    return IntStream.range(0, setting.size())
        .allMatch(column -> (Integer.parseInt(columns[column]) & setting.get(column)) != 0);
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

  /** Null if no setting makes the keys equal. */
  @Nullable String between(List<Spellings> one, List<Spellings> other) {
    int[] ways = new int[parts.size()];
    for (int column = 0; column < ways.length; column++) {
      ways[column] = waysOf(one.get(column), other.get(column)) & (canChange(column) ? -1 : AS_NOW);
      if (ways[column] == 0) {
        return null;
      }
    }
    return written(ways);
  }

  /** The settings under which a key can still be read, and so still matches itself. */
  public String withItself(Row key) {
    boolean changed = false;
    for (int column = 0, start = key.start(); start < key.end(); column++) {
      int end = Fields.endOf(key.bytes(), start);
      int ways = canChange(column) ? waysOf(key.bytes(), start, end) : AS_NOW;
      changed |= ways != own[column];
      own[column] = ways;
      start = end + 1;
    }
    ownWritten = changed ? written(own) : ownWritten;
    return ownWritten;
  }

  private static String written(int[] ways) {
    return StringUtils.join(ways, '.');
  }

  /** Computes one value's mask. This runs for every matched key, so tidy text needs no string. */
  private int waysOf(byte[] bytes, int start, int end) {
    if (IsoMoments.isADate(bytes, start, end)) {
      return AS_ANY_TEXT | AS_DATE;
    }
    boolean digits = start < end && Digits.areAll(bytes, start, end);
    if (digits || (hasALetterOrDigit(bytes, start, end) && Texts.isTidy(bytes, start, end))) {
      return AS_ANY_TEXT
          | (digits || literals.isANumber(bytes, start, end) ? AS_NUMBER : 0)
          | (literals.isADate(bytes, start, end) ? AS_DATE : 0);
    }
    Spellings value = new Spellings(bytes, start, end);
    return hasALetterOrDigit(bytes, start, end)
        ? AS_ANY_TEXT | byValue(value, value)
        : waysOf(value, value);
  }

  /** Whether the value stays non-empty under every combination of {@code ignore-} rules. */
  private static boolean hasALetterOrDigit(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      if (Utf8.isAsciiLetter(bytes[at]) || Digits.isDigit(bytes[at])) {
        return true;
      }
    }
    return new String(bytes, start, end - start, UTF_8)
        .codePoints()
        .anyMatch(Character::isLetterOrDigit);
  }

  private static int waysOf(Spellings a, Spellings b) {
    if (a.isNull || b.isNull) {
      return a.isNull == b.isNull ? AS_ANY_TEXT | AS_NUMBER | AS_DATE : 0;
    }
    // A key of which nothing is left is null, but Parquet's empty string is a value.
    boolean empty = a.written.isEmpty() && b.written.isEmpty();
    int ways = (a.written.equals(b.written) ? AS_NOW : 0) | byValue(a, b);
    for (int chain = 0; chain < IgnoreCombinations.COUNT; chain++) {
      ways |= empty || a.agreesWith(b, chain) ? AS_TEXT << chain : 0;
    }
    return ways;
  }

  private static int byValue(Spellings a, Spellings b) {
    return (a.number != null && a.number.equals(b.number) ? AS_NUMBER : 0)
        | (a.date != null && a.date.equals(b.date) ? AS_DATE : 0);
  }

  private boolean canChange(int column) {
    return parts.get(column).isText();
  }

  private static int bitOf(@Nullable How how) {
    return switch (how == null ? How.As.EXACT : how.as()) {
      case EXACT -> AS_NOW;
      case TEXT -> AS_TEXT << IgnoreCombinations.numberOf(requireNonNull(how));
      case NUMBER -> AS_NUMBER;
      case DATE -> AS_DATE;
    };
  }
}
