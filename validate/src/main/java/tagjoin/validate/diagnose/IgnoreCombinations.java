package tagjoin.validate.diagnose;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import tagjoin.data.key.How;
import tagjoin.data.text.Ignore;

/**
 * Numbers every combination of {@code ignore-} rules, with one bit for each {@link Ignore}. Number
 * 0 is plain text.
 */
final class IgnoreCombinations {
  static final List<Ignore> RULES = List.of(Ignore.values());
  static final int COUNT = 1 << RULES.size();

  /** The shortest first. */
  static final List<Integer> BY_LENGTH =
      IntStream.range(0, COUNT).boxed().sorted(Comparator.comparingInt(Integer::bitCount)).toList();

  private IgnoreCombinations() {}

  static int numberOf(How how) {
    return how.ignored().stream().mapToInt(rule -> 1 << RULES.indexOf(rule)).sum();
  }

  static How how(int chain) {
    return How.ignoring(
        IntStream.range(0, RULES.size())
            .filter(rule -> (chain >> rule & 1) == 1)
            .mapToObj(RULES::get)
            .toArray(Ignore[]::new));
  }

  /**
   * Returns the text under each combination. Each result is an earlier one with one more rule
   * applied.
   */
  static String[] formsOf(String tidy) {
    String[] forms = new String[COUNT];
    forms[0] = tidy;
    for (int chain = 1; chain < COUNT; chain++) {
      int last = Integer.highestOneBit(chain);
      forms[chain] = RULES.get(Integer.numberOfTrailingZeros(last)).in(forms[chain - last]);
    }
    return forms;
  }

  /** Without accents, case and punctuation. */
  static String letters(String tidy) {
    return Ignore.PUNCTUATION.in(Ignore.CASE.in(Ignore.ACCENTS.in(tidy)));
  }
}
