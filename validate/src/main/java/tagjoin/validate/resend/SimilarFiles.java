package tagjoin.validate.resend;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.MinHash;
import tagjoin.plan.result.IngestedTable.FileRead;

/**
 * Picks the pairs of a table's files that may share most of their rows, by locality-sensitive
 * hashing of their MinHash sketches. For each band of two bins, files that agree in the band are
 * grouped, and each is compared with the next in its group. So it never tries all pairs.
 */
final class SimilarFiles {
  /**
   * Files that share nine tenths agree in 26 bins on average, and in fewer than this about once in
   * a hundred thousand times.
   */
  private static final int AGREEING_BINS = MinHash.BINS / 2;

  /** Two files, by their places in the list. */
  record Pair(int earlier, int later) {}

  private SimilarFiles() {}

  /** Returns the candidate pairs. A file without a sketch is in none. */
  static List<Pair> among(List<FileRead> files, Function<FileRead, @Nullable MinHash> sketchOf) {
    Set<Pair> pairs = new LinkedHashSet<>();
    for (int bin = 0; bin < MinHash.BINS; bin += 2) {
      Map<List<?>, Integer> lastInGroup = new HashMap<>();
      for (int later = 0; later < files.size(); later++) {
        FileRead file = files.get(later);
        MinHash sketch = sketchOf.apply(file);
        if (sketch == null) {
          continue;
        }
        Integer earlier =
            lastInGroup.put(
                List.of(file.partitions(), sketch.leastIn(bin), sketch.leastIn(bin + 1)), later);
        if (earlier != null
            && sketch.binsAgreeingWith(requireNonNull(sketchOf.apply(files.get(earlier))))
                >= AGREEING_BINS) {
          pairs.add(new Pair(earlier, later));
        }
      }
    }
    return pairs.stream()
        .sorted(Comparator.comparingInt(Pair::earlier).thenComparingInt(Pair::later))
        .toList();
  }
}
