package tagjoin.validate.diagnose;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import tagjoin.data.row.Row;
import tagjoin.spec.Side;

/**
 * Compares a group of {@link CollisionGroups} in pairs. That gives each unmatched key its nearest
 * partner, and shows what other settings of {@code on} would match and merge.
 */
public final class NearMisses {
  /** Receives the results of {@link #compare}. */
  public interface Listener {
    /**
     * {@code agreements} are those with each key of the other side that some setting would match.
     */
    void unmatched(Key key, @Nullable NearMiss nearest, Set<String> agreements);

    /** Two keys that {@code side} has would be one under some settings. */
    void alike(Side side, Key key, Key other, String agreement);
  }

  /** A key, its entry in the caller's table, and which sides have it. */
  public record Key(Row bytes, int entry, boolean onLeft, boolean onRight) {
    boolean isOn(Side side) {
      return side == Side.LEFT ? onLeft : onRight;
    }
  }

  private NearMisses() {}

  /** Among partners that are equally near, the earliest in {@code group} is taken. */
  public static void compare(List<Key> group, Agreement agreement, Listener listener) {
    List<List<Spellings>> keys = new ArrayList<>(group.size());
    group.forEach(key -> keys.add(Spellings.of(key.bytes())));
    for (int i = 0; i < group.size(); i++) {
      Key key = group.get(i);
      Side lacking = !key.onLeft() ? Side.LEFT : key.onRight() ? null : Side.RIGHT;
      NearMiss nearest = null;
      Set<String> agreements = new TreeSet<>();
      for (int j = 0; j < group.size(); j++) {
        String agreed = i == j ? null : agreement.between(keys.get(i), keys.get(j));
        for (Side side : Side.BOTH) {
          if (agreed != null && i < j && key.isOn(side) && group.get(j).isOn(side)) {
            listener.alike(side, key, group.get(j), agreed);
          }
        }
        if (lacking != null
            && group.get(j).isOn(lacking)
            && !agreement.differByValue(keys.get(i), keys.get(j))) {
          NearMiss miss = NearMiss.of(keys.get(i), keys.get(j));
          nearest =
              miss != null && (nearest == null || miss.isNearerThan(nearest)) ? miss : nearest;
          if (agreed != null) {
            agreements.add(agreed);
          }
        }
      }
      if (lacking != null) {
        listener.unmatched(key, nearest, agreements);
      }
    }
  }
}
