package tagjoin.validate.findings;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import tagjoin.data.row.Fields;
import tagjoin.data.row.Row;
import tagjoin.data.text.NoValueWords;
import tagjoin.data.text.Texts;

/** Recognizes values such as "N/A" and "unknown", which people write where they mean no key. */
public final class Placeholders {
  /** Besides {@link NoValueWords}: words that may be a value in other columns, but hardly a key. */
  private static final Set<String> NO_KEY_WORDS =
      Set.of("(null)", "n.a.", "nil", "unknown", "(blank)", "missing", "tbd", "--", ".");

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
        if (value.equals(DOUBTFUL) ? leftRows > 1 && rightRows > 1 : isWord(value)) {
          return true;
        }
      }
      at = end + 1;
    }
    return false;
  }

  /** The placeholders among a key's values. */
  public static List<String> in(List<String> key) {
    return key.stream().filter(value -> isWord(Texts.caseless(value))).toList();
  }

  private static boolean isWord(String caseless) {
    return NoValueWords.ALL.contains(caseless) || NO_KEY_WORDS.contains(caseless);
  }
}
