package tagjoin.validate.diagnose;

import java.util.Arrays;
import java.util.stream.IntStream;
import tagjoin.data.key.KeyTable;
import tagjoin.data.row.Row;

/** Sorts the keys of a table into groups that share a {@link LooseHash}, in linear time. */
public final class CollisionGroups {
  /** The largest group that is searched for near misses, since its keys are compared in pairs. */
  public static final int MOST = 128;

  private static final int NO_KEY = -1;

  /** Takes a group of two keys or more. */
  public interface Sink {
    void accept(int group, int[] entries);
  }

  private final LooseHash loose;
  private final Row key = new Row();
  private int[] hashes = new int[0];
  private int[] earlier = new int[0];
  private int[] slots = new int[0];

  public CollisionGroups(LooseHash loose) {
    this.loose = loose;
  }

  public void forEachGroup(KeyTable keys, Sink groups) {
    int mask = makeRoom(keys.size());
    IntStream.Builder shared = IntStream.builder();
    for (int i = 0; i < keys.size(); i++) {
      hashes[i] = loose.groupOf(keys.key(keys.entry(i), key));
      int slot = hashes[i] & mask;
      while (slots[slot] != NO_KEY && hashes[slots[slot]] != hashes[i]) {
        slot = (slot + 1) & mask;
      }
      earlier[i] = slots[slot];
      slots[slot] = i;
      if (earlier[i] != NO_KEY && earlier[earlier[i]] == NO_KEY) {
        shared.add(slot);
      }
    }
    shared
        .build()
        .forEach(slot -> groups.accept(hashes[slots[slot]], entriesFrom(slots[slot], keys)));
  }

  private int makeRoom(int keys) {
    int count = 4 * Integer.highestOneBit(Math.max(1, keys));
    if (slots.length < count) {
      slots = new int[count];
      hashes = new int[count / 2];
      earlier = new int[count / 2];
    }
    Arrays.fill(slots, 0, count, NO_KEY);
    return count - 1;
  }

  private int[] entriesFrom(int last, KeyTable keys) {
    int size = 0;
    for (int i = last; i != NO_KEY; i = earlier[i]) {
      size++;
    }
    int[] entries = new int[size];
    for (int i = last; i != NO_KEY; i = earlier[i]) {
      entries[--size] = keys.entry(i);
    }
    return entries;
  }
}
