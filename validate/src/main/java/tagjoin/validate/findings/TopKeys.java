package tagjoin.validate.findings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import tagjoin.data.row.Row;

/**
 * The few keys with the most rows. Ties go to the earliest in the input, so every run shows the
 * same.
 */
public final class TopKeys {
  private static final int KEPT = 10;
  private static final Comparator<KeyCount> ORDER =
      Comparator.comparingLong(KeyCount::rows)
          .reversed()
          .thenComparingLong(KeyCount::first)
          .thenComparing(key -> key.key().toString());

  private final List<KeyCount> keys = new ArrayList<>();

  public List<KeyCount> keys() {
    return List.copyOf(keys);
  }

  /** Whether such a key could be kept, which saves making strings for all that cannot. */
  public boolean mayKeep(long rows, long first) {
    if (keys.size() < KEPT) {
      return true;
    }
    KeyCount last = keys.get(KEPT - 1);
    return rows > last.rows() || (rows == last.rows() && first <= last.first());
  }

  /** Adds the key if it is among the top ones. The arguments are those of {@link KeyCount}. */
  public void offer(Row key, long rows, long partners, long first, long second) {
    if (mayKeep(rows, first)) {
      add(new KeyCount(KeyCount.valuesOf(key), rows, partners, first, second));
    }
  }

  public void add(KeyCount key) {
    keys.add(key);
    keys.sort(ORDER);
    if (keys.size() > KEPT) {
      keys.remove(KEPT);
    }
  }

  void addAll(TopKeys other) {
    other.keys.forEach(this::add);
  }
}
