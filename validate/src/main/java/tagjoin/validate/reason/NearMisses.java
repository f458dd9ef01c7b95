package tagjoin.validate.reason;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tagjoin.core.job.Side;
import tagjoin.core.key.KeyTable;
import tagjoin.core.row.Row;

/** Finds, among the keys of one bucket, the nearest partner of each unmatched key. */
public final class NearMisses {
  private static final int FILTER_BITS = 1 << 16;

  private final LooseHash loose = new LooseHash();
  private final Row key = new Row();
  private final Map<Long, List<Unmatched>> unmatched = new HashMap<>();
  private final Map<Integer, NearMiss> nearest = new HashMap<>();

  /** Spares the map a look-up for most keys. */
  private final BitSet filter = new BitSet(FILTER_BITS);

  private record Unmatched(int entry, Side side) {}

  /** Notes a key that only {@code side} has. */
  public void addUnmatched(KeyTable keys, int entry, Side side) {
    long hash = loose.of(keys.key(entry, key));
    filter.set((int) hash & (FILTER_BITS - 1));
    unmatched.computeIfAbsent(hash, unseen -> new ArrayList<>(1)).add(new Unmatched(entry, side));
  }

  public boolean hasUnmatched() {
    return !unmatched.isEmpty();
  }

  /** Offers a key as a partner to all unmatched keys, after the last of them was added. */
  public void offer(KeyTable keys, int entry, boolean onLeft, boolean onRight) {
    long hash = loose.of(keys.key(entry, key));
    if (!filter.get((int) hash & (FILTER_BITS - 1))) {
      return;
    }
    for (Unmatched seeker : unmatched.getOrDefault(hash, List.of())) {
      if (seeker.side() == Side.LEFT ? onRight : onLeft) {
        NearMiss miss =
            NearMiss.of(keys.key(seeker.entry(), key).values(), keys.key(entry, key).values());
        if (miss != null) {
          nearest.merge(
              seeker.entry(), miss, (a, b) -> NearMiss.NEAREST_FIRST.compare(a, b) <= 0 ? a : b);
        }
      }
    }
  }

  public @Nullable NearMiss of(int entry) {
    return nearest.isEmpty() ? null : nearest.get(entry);
  }

  public void clear() {
    unmatched.clear();
    nearest.clear();
    filter.clear();
  }
}
