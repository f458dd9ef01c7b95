package tagjoin.validate.findings;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import tagjoin.data.row.Row;
import tagjoin.spec.Side;
import tagjoin.validate.diagnose.Agreement;

/**
 * Predicts how many rows another setting of {@code on} would match or lose, and which keys it would
 * merge. It counts rows by their {@link Agreement}, of which few distinct ones occur. Each task
 * fills one, and the driver adds them up.
 */
public final class MatchForecast {
  /** Two keys of one side, and the origins of their first rows. */
  public record Pair(List<String> one, List<String> other, long first, long second) {
    private static final Comparator<Pair> EARLIEST =
        Comparator.comparingLong(Pair::first).thenComparingLong(Pair::second);

    public Pair {
      one = KeyCount.shortened(one);
      other = KeyCount.shortened(other);
    }
  }

  /** Unmatched rows by their agreements with the other side's keys, joined by spaces. */
  private final Map<Side, Map<String, Long>> unmatched = new HashMap<>();

  /** The left's matched rows by their key's agreement with itself. */
  private final Map<String, Long> matched = new HashMap<>();

  private final Map<Side, Map<String, Pair>> alike = new HashMap<>();
  private boolean partial;

  /** How many of a side's unmatched rows would match. */
  public long gained(Side side, List<Integer> setting) {
    return of(unmatched, side).entrySet().stream()
        .filter(
            rows ->
                Arrays.stream(rows.getKey().split(" ", -1))
                    .anyMatch(agreement -> Agreement.holds(agreement, setting)))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  /** How many of the left's matched rows would no longer match. */
  public long lost(List<Integer> setting) {
    return matched.entrySet().stream()
        .filter(rows -> !Agreement.holds(rows.getKey(), setting))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  /** The first two distinct keys of a side that would become one. */
  public Optional<Pair> merged(Side side, List<Integer> setting) {
    return of(alike, side).entrySet().stream()
        .filter(pair -> Agreement.holds(pair.getKey(), setting))
        .map(Map.Entry::getValue)
        .min(Pair.EARLIEST);
  }

  /** Whether some keys were not compared, so that more may be gained and merged than is known. */
  public boolean isPartial() {
    return partial;
  }

  public void markPartial() {
    partial = true;
  }

  public void addUnmatched(Side side, Set<String> agreements, long rows) {
    if (!agreements.isEmpty()) {
      of(unmatched, side).merge(String.join(" ", agreements), rows, Long::sum);
    }
  }

  public void addMatched(String agreement, long rows) {
    matched.merge(agreement, rows, Long::sum);
  }

  /** Keeps the earliest pair of keys with this agreement. {@code one} comes first in the input. */
  public void addAlike(Side side, String agreement, Row one, Row other, long first, long second) {
    Pair known = of(alike, side).get(agreement);
    if (known == null || first < known.first || (first == known.first && second < known.second)) {
      of(alike, side).put(agreement, new Pair(one.values(), other.values(), first, second));
    }
  }

  void add(MatchForecast other) {
    BinaryOperator<Pair> earlier = BinaryOperator.minBy(Pair.EARLIEST);
    for (Side side : Side.BOTH) {
      of(other.unmatched, side)
          .forEach((key, rows) -> of(unmatched, side).merge(key, rows, Long::sum));
      of(other.alike, side).forEach((key, pair) -> of(alike, side).merge(key, pair, earlier));
    }
    other.matched.forEach(this::addMatched);
    partial |= other.partial;
  }

  private static <K, V> Map<K, V> of(Map<Side, Map<K, V>> bySide, Side side) {
    return bySide.computeIfAbsent(side, unseen -> new HashMap<>());
  }
}
