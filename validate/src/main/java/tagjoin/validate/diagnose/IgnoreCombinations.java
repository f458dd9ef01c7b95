package tagjoin.validate.diagnose;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import tagjoin.data.key.How;
import tagjoin.data.text.Ignore;

/**
 * Every way to compare text, numbered by one bit for each {@link Ignore}. Number 0 is plain text.
 */
final class IgnoreCombinations {
  static final List<Ignore> LINKS = List.of(Ignore.values());
  static final int COUNT = 1 << LINKS.size();

  /** The shortest first. */
  static final List<Integer> BY_LENGTH =
      IntStream.range(0, COUNT).boxed().sorted(Comparator.comparingInt(Integer::bitCount)).toList();

  private IgnoreCombinations() {}

  static int numberOf(How how) {
    return how.ignored().stream().mapToInt(link -> 1 << LINKS.indexOf(link)).sum();
  }

  static How how(int chain) {
    return How.ignoring(
        IntStream.range(0, LINKS.size())
            .filter(link -> (chain >> link & 1) == 1)
            .mapToObj(LINKS::get)
            .toArray(Ignore[]::new));
  }

  /** What each chain makes of a text. Each is a shorter one's form with one more link. */
  static String[] formsOf(String tidy) {
    String[] forms = new String[COUNT];
    forms[0] = tidy;
    for (int chain = 1; chain < COUNT; chain++) {
      int last = Integer.highestOneBit(chain);
      forms[chain] = LINKS.get(Integer.numberOfTrailingZeros(last)).in(forms[chain - last]);
    }
    return forms;
  }

  /** Without accents, case and punctuation. */
  static String letters(String tidy) {
    return Ignore.PUNCTUATION.in(Ignore.CASE.in(Ignore.ACCENTS.in(tidy)));
  }
}
