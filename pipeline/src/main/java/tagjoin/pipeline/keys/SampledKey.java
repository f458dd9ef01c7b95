package tagjoin.pipeline.keys;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tagjoin.data.bytes.ByteHash;
import tagjoin.data.row.Row;
import tagjoin.data.text.Texts;
import tagjoin.ingest.Sample;

/** A candidate key in a {@link Sample}: one or more columns, held as one hash for each row. */
final class SampledKey {
  private static final long NULL = 0;
  private static final Pattern FRACTION = Pattern.compile("-?\\d*[.,]\\d+");

  private final long[] byRow;
  private final long[] sorted;
  private final long distinct;
  private final boolean hasAmounts;

  private SampledKey(long[] byRow, boolean hasAmounts) {
    this.byRow = byRow;
    this.sorted = Arrays.stream(byRow).filter(hash -> hash != NULL).sorted().toArray();
    this.distinct =
        IntStream.range(0, sorted.length).filter(i -> i == 0 || sorted[i] != sorted[i - 1]).count();
    this.hasAmounts = hasAmounts;
  }

  /** Returns a single-column key for each of the sample's first {@code columns} columns. */
  static List<SampledKey> of(Sample sample, int columns) {
    int rows = sample.rows().size();
    long[][] hashes = new long[columns][rows];
    int[] fractions = new int[columns];
    for (int row = 0; row < rows; row++) {
      List<String> values = sample.rows().get(row).values();
      for (int column = 0; column < columns; column++) {
        String value = Texts.tidy(values.get(column));
        hashes[column][row] = value.isEmpty() ? NULL : Row.of(List.of(value)).hash();
        fractions[column] += FRACTION.matcher(value).matches() ? 1 : 0;
      }
    }
    return IntStream.range(0, columns)
        .mapToObj(column -> new SampledKey(hashes[column], 2 * fractions[column] > rows))
        .toList();
  }

  SampledKey and(SampledKey other) {
    long[] both = new long[byRow.length];
    Arrays.setAll(
        both,
        row ->
            byRow[row] == NULL || other.byRow[row] == NULL
                ? NULL
                : ByteHash.of(byRow[row], other.byRow[row]));
    return new SampledKey(both, hasAmounts || other.hasAmounts);
  }

  /** Rules out amounts, which are often unique by chance, and columns that are mostly empty. */
  boolean mayBeAKey() {
    return !hasAmounts && 2 * sorted.length > byRow.length;
  }

  /** Returns the number of distinct non-null values divided by the number of rows. */
  double uniqueness() {
    return (double) distinct / Math.max(1, byRow.length);
  }

  long rowsFoundIn(SampledKey other) {
    long found = 0;
    int at = 0;
    for (long hash : sorted) {
      while (at < other.sorted.length && other.sorted[at] < hash) {
        at++;
      }
      found += at < other.sorted.length && other.sorted[at] == hash ? 1 : 0;
    }
    return found;
  }

  int rows() {
    return byRow.length;
  }
}
