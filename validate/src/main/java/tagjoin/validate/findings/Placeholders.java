package tagjoin.validate.findings;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.text.Texts;

/** Recognizes values such as "N/A" and "unknown", which people write where they mean no key. */
public final class Placeholders {
  private static final Set<String> WORDS =
      Set.of(
          "null", "(null)", "n/a", "#n/a", "n.a.", "nan", "nil", "none", "unknown", "(blank)",
          "missing", "tbd", "-", "--", "?", ".");

  /** "NA" is also Namibia and North America, so it counts only if both sides repeat it. */
  private static final String DOUBTFUL = "na";

  private static final int LONGEST = 7;
  private static final int MANY_PAIRS = 3;

  private Placeholders() {}

  /** Whether a key holds a placeholder and matched itself many times. */
  public static boolean isOne(Row key, long leftRows, long rightRows) {
    if (leftRows * rightRows < MANY_PAIRS) {
      return false;
    }
    for (int at = key.start(); at < key.end(); ) {
      int end = Fields.endOf(key.bytes(), at);
      if (at < end
          && end - at <= LONGEST
          && (key.bytes()[end - 1] < '0' || key.bytes()[end - 1] > '9')) {
        String value = Texts.caseless(requireNonNull(Fields.value(key.bytes(), at, end)));
        if (WORDS.contains(value) || (value.equals(DOUBTFUL) && leftRows > 1 && rightRows > 1)) {
          return true;
        }
      }
      at = end + 1;
    }
    return false;
  }

  /** The placeholders among a key's values. */
  public static List<String> in(List<String> key) {
    return key.stream()
        .filter(
            value ->
                WORDS.contains(Texts.caseless(value)) || Texts.caseless(value).equals(DOUBTFUL))
        .toList();
  }
}
