package tagjoin.join.match;

import java.util.BitSet;

/**
 * A bit set that puts its writes off and makes many at once. A large set misses the cache on every
 * write; in a tight loop the processor waits for those misses together.
 */
final class LazyBits {
  private final BitSet bits = new BitSet();
  private final int[] pending = new int[512];
  private int count;

  void set(int bit) {
    pending[count++] = bit;
    if (count == pending.length) {
      catchUp();
    }
  }

  boolean get(int bit) {
    catchUp();
    return bits.get(bit);
  }

  void clear() {
    count = 0;
    bits.clear();
  }

  private void catchUp() {
    for (int i = 0; i < count; i++) {
      bits.set(pending[i]);
    }
    count = 0;
  }
}
